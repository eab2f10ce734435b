// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";

import {LaneAccount} from "../contracts/LaneAccount.sol";
import {MockPerpVenue} from "../contracts/MockPerpVenue.sol";
import {vm} from "./Cheats.sol";

/// @title Does what `lanes deploy --demo` does, for those who would rather deploy with Forge
/// @notice The addresses are the same on every chain, and a contract that is there already is skipped.
contract Deploy {
    address private constant CREATE2_DEPLOYER = 0x4e59b44847b379578588920cA78FbF26c0B4956C;
    address private constant CONSOLE = 0x000000000000000000636F6e736F6c652e6c6f67;

    string private constant ENTRY_POINT_ARTIFACT =
        "lib/node_modules/@account-abstraction/contracts/artifacts/EntryPoint.json";
    bytes32 private constant ENTRY_POINT_SALT = 0x0a59dbff790c23c976a548690c27297883cc66b4c67024f9117b0238995e35e9;
    uint256 private constant MARK = 100e18;

    function run() external returns (address entryPoint, address laneAccount, address venue) {
        require(CREATE2_DEPLOYER.code.length != 0, "this chain has no CREATE2 deployer: run `lanes deploy --demo`");
        entryPoint = _ensure(ENTRY_POINT_SALT, vm.parseJsonBytes(vm.readFile(ENTRY_POINT_ARTIFACT), ".bytecode"));
        laneAccount = _ensure(0, type(LaneAccount).creationCode);
        venue = _ensure(0, bytes.concat(type(MockPerpVenue).creationCode, abi.encode(MARK)));
        _print("LANE_ACCOUNT_IMPL=", laneAccount);
        _print("VENUE=", venue);
    }

    function _ensure(bytes32 salt, bytes memory creation) private returns (address deployed) {
        deployed = Create2.computeAddress(salt, keccak256(creation), CREATE2_DEPLOYER);
        if (deployed.code.length != 0) return deployed;
        vm.broadcast();
        (bool ok,) = CREATE2_DEPLOYER.call(bytes.concat(salt, creation));
        require(ok, "deployment failed: the chain must support Cancun");
    }

    function _print(string memory label, address value) private view {
        (bool ok,) =
            CONSOLE.staticcall(abi.encodeWithSignature("log(string)", string.concat(label, vm.toString(value))));
        assert(ok);
    }
}
