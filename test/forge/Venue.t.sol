// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {MockPerpVenue} from "../../contracts/MockPerpVenue.sol";
import {vm} from "../../script/Cheats.sol";
import {Base} from "./Base.sol";

contract VenueTest is Base {
    function test_AnOrderFillsAtTheMark() public {
        venue.place(7, 2, 101e18);
        (uint256 seq, uint256 qty, uint256 fillPx, address trader, bool cancelled) = venue.orders(7);
        vm.assertEq(abi.encode(seq, qty, fillPx, trader, cancelled), abi.encode(1, 2, 100e18, this, false), "order");
    }

    function test_ALimitUnderTheMarkIsRefused() public {
        venue.setMark(200);
        vm.expectRevert(abi.encodeWithSelector(MockPerpVenue.Slippage.selector, 199, 200));
        venue.place(7, 1, 199);
    }

    function test_AUsedIdIsRefusedWhateverItsLimit() public {
        venue.place(7, 1, 100e18);
        vm.expectRevert(abi.encodeWithSelector(MockPerpVenue.DuplicateOrder.selector, 7));
        venue.place(7, 1, 0);
    }

    function test_OnlyAPlacedOrderCanBeCancelled() public {
        vm.expectRevert(abi.encodeWithSelector(MockPerpVenue.UnknownOrder.selector, 7));
        venue.cancel(7);
        venue.place(7, 1, 100e18);
        venue.cancel(7);
        (,,,, bool cancelled) = venue.orders(7);
        vm.assertTrue(cancelled && venue.isFilled(7), "cancelled, and still filled");
        vm.assertEq(venue.landedCount(), 2, "landings");
    }
}
