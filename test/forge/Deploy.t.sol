// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {LaneAccount} from "../../contracts/LaneAccount.sol";
import {MockPerpVenue} from "../../contracts/MockPerpVenue.sol";
import {vm} from "../../script/Cheats.sol";
import {Deploy} from "../../script/Deploy.s.sol";

contract DeployTest {
    function test_TheAccountGetsTheEntryPointThatItTrusts() public {
        (address entryPoint, address laneAccount, address venue) = new Deploy().run();
        vm.assertTrue(address(LaneAccount(payable(laneAccount)).entryPoint()) == entryPoint, "address");
        vm.assertTrue(entryPoint.code.length > 0, "code");
        vm.assertEq(MockPerpVenue(venue).markPx(), 100e18, "mark");
    }

    function test_DeployingAgainChangesNothing() public {
        Deploy script = new Deploy();
        (address entryPoint, address laneAccount, address venue) = script.run();
        MockPerpVenue(venue).setMark(1);
        bytes memory addresses = abi.encode(entryPoint, laneAccount, venue);
        (entryPoint, laneAccount, venue) = script.run();
        vm.assertEq(abi.encode(entryPoint, laneAccount, venue), addresses, "addresses");
        vm.assertEq(MockPerpVenue(venue).markPx(), 1, "mark");
    }
}
