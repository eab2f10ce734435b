// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IEntryPoint} from "@account-abstraction/contracts/interfaces/IEntryPoint.sol";
import {PackedUserOperation} from "@account-abstraction/contracts/interfaces/PackedUserOperation.sol";

import {vm} from "../../script/Cheats.sol";
import {PlainAccount} from "../fixtures/PlainAccount.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount} from "./IAccount.sol";

/// What nonce lanes give, and what they do not.
contract LanesTest is Base {
    uint256 private constant MARK = 100e18;

    function test_LanesLandInBundleOrder() public {
        uint8[8] memory lanes = [5, 2, 8, 1, 7, 3, 6, 4];
        PackedUserOperation[] memory bundle = new PackedUserOperation[](8);
        for (uint256 i; i < 8; ++i) {
            bundle[i] = order(lanes[i], 0, lanes[i], MARK);
        }
        ENTRY_POINT.handleOps(bundle, RELAYER);
        for (uint256 i; i < 8; ++i) {
            vm.assertEq(venue.landingSeq(lanes[i]), i + 1, "landing order");
        }
    }

    function test_ARevertSparesItsNeighboursAndUsesItsSequence() public {
        PackedUserOperation[] memory bundle = new PackedUserOperation[](3);
        (bundle[0], bundle[1], bundle[2]) = (order(1, 0, 1, MARK), order(2, 0, 2, MARK - 1), order(3, 0, 3, MARK));
        ENTRY_POINT.handleOps(bundle, RELAYER);
        vm.assertTrue(venue.isFilled(1) && !venue.isFilled(2) && venue.isFilled(3), "only the second failed");
        vm.assertEq(sequence(2), 1, "the reverted lane");
    }

    function test_AfterARevertOnlyTheNextSequenceWorks() public {
        send(order(1, 0, 1, MARK - 1));
        expectRefusal(one(order(1, 0, 1, MARK)), 0, "AA25 invalid account nonce");
        send(order(1, 1, 1, MARK));
        vm.assertTrue(venue.isFilled(1), "filled");
    }

    function test_AnUnsentOperationBlocksNothingAndLandsLater() public {
        PackedUserOperation memory held = order(1, 0, 1, MARK);
        send(order(2, 0, 2, MARK));
        send(order(2, 1, 3, MARK));
        vm.assertEq(sequence(1), 0, "the held lane");
        send(held);
        vm.assertEq(venue.landingSeq(1), 3, "landed last");
    }

    function test_FiftyLanesFitOneBundle() public {
        PackedUserOperation[] memory bundle = new PackedUserOperation[](50);
        for (uint192 i; i < 50; ++i) {
            bundle[i] = order(i + 1, 0, i, MARK);
        }
        ENTRY_POINT.handleOps{gas: 12_500_000}(bundle, RELAYER);
        vm.assertEq(venue.landedCount(), 50, "orders");
    }

    function testFuzz_ANewLaneStartsAtSequenceZero(uint192 lane) public {
        lane = lane == 0 ? account.ADMIN_LANE() : lane;
        vm.assertEq(ENTRY_POINT.getNonce(address(account), lane), uint256(lane) << 64, "nonce");
        send(order(lane, 0, 1, MARK));
        vm.assertEq(sequence(lane), 1, "after one operation");
    }

    function test_ASuccessorWaitsForItsPredecessor() public {
        PackedUserOperation memory successor = order(1, 1, 2, MARK);
        expectRefusal(one(successor), 0, "AA25 invalid account nonce");
        send(order(1, 0, 1, MARK));
        send(successor);
        vm.assertEq(venue.landingSeq(2), 2, "landed second");
    }

    function test_AGapInALaneRevertsTheBundle() public {
        expectRefusal(two(order(1, 0, 1, MARK), order(1, 2, 2, MARK)), 1, "AA25 invalid account nonce");
    }

    function test_ReversedOrderInALaneRevertsTheBundle() public {
        expectRefusal(two(order(1, 1, 2, MARK), order(1, 0, 1, MARK)), 0, "AA25 invalid account nonce");
    }

    function test_OneLaneInOrderSharesABundle() public {
        ENTRY_POINT.handleOps(two(order(1, 0, 1, MARK), order(1, 1, 2, MARK)), RELAYER);
        vm.assertEq(venue.landingSeq(2), 2, "landed second");
        vm.assertEq(sequence(1), 2, "sequence");
    }

    function test_AWrongSignerRevertsTheBundleAndItsNeighbourStaysValid() public {
        (PackedUserOperation memory good, PackedUserOperation memory bad) = (order(1, 0, 1, MARK), order(2, 0, 2, MARK));
        sign(bad, KEY + 1);
        expectRefusal(two(good, bad), 1, "AA24 signature error");
        send(good);
        vm.assertTrue(venue.isFilled(1), "filled");
    }

    function test_LaneZeroIsRefused() public {
        PackedUserOperation[] memory bundle = one(order(0, 0, 1, MARK));
        bytes memory cause = abi.encodeWithSelector(IAccount.LaneZeroReserved.selector);
        vm.expectRevert(abi.encodeWithSelector(IEntryPoint.FailedOpWithRevert.selector, 0, "AA23 reverted", cause));
        ENTRY_POINT.handleOps(bundle, RELAYER);
    }

    function test_AnOperationIsSuspendedUnderAnotherDelegate() public {
        PackedUserOperation memory op = order(1, 0, 1, MARK);
        delegate(address(account), address(new PlainAccount()));
        expectRefusal(one(op), 0, "AA24 signature error");
        delegate(address(account), implementation);
        send(op);
        vm.assertTrue(venue.isFilled(1), "filled");
    }

    function test_AnEmptyOperationVoidsItsSlot() public {
        PackedUserOperation memory op = order(1, 0, 1, MARK);
        send(operation(1, 0, ""));
        expectRefusal(one(op), 0, "AA25 invalid account nonce");
    }

    function test_SequencesReadsARangeOfLanes() public {
        ENTRY_POINT.handleOps(two(order(3, 0, 1, MARK), order(3, 1, 2, MARK)), RELAYER);
        send(order(4, 0, 3, MARK));
        uint64[] memory next = IAccount(implementation).sequences(address(account), 2, 4);
        vm.assertEq(abi.encodePacked(next), abi.encode(0, 2, 1, 0), "lanes 2 to 5");
    }

    function order(uint192 lane, uint64 seq, uint256 id, uint256 limit)
        private
        view
        returns (PackedUserOperation memory)
    {
        bytes memory place = abi.encodeCall(venue.place, (id, 1e18, limit));
        return operation(lane, seq, packCall(entry(address(venue), place)));
    }

    function sequence(uint192 lane) private view returns (uint64) {
        return uint64(ENTRY_POINT.getNonce(address(account), lane));
    }

    function expectRefusal(PackedUserOperation[] memory bundle, uint256 index, string memory why) private {
        vm.expectRevert(abi.encodeWithSelector(IEntryPoint.FailedOp.selector, index, why));
        ENTRY_POINT.handleOps(bundle, RELAYER);
    }

    function two(PackedUserOperation memory first, PackedUserOperation memory second)
        private
        pure
        returns (PackedUserOperation[] memory bundle)
    {
        bundle = new PackedUserOperation[](2);
        (bundle[0], bundle[1]) = (first, second);
    }
}
