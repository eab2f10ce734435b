// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IEntryPoint} from "@account-abstraction/contracts/interfaces/IEntryPoint.sol";
import {PackedUserOperation} from "@account-abstraction/contracts/interfaces/PackedUserOperation.sol";

import {TestToken} from "../../contracts/TestToken.sol";
import {Vm, vm} from "../../script/Cheats.sol";
import {PlainAccount} from "../fixtures/PlainAccount.sol";
import {FalseToken, SilentToken} from "../fixtures/Tokens.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// The rules of packs, through the real EntryPoint.
contract PacksTest is Base {
    function test_CallsRunInOrderAsTheAccount() public {
        bytes memory first = entry(address(venue), abi.encodeCall(venue.place, (7, 1, 100e18)));
        bytes memory sameTarget = entry(0, ALLOWANCE, address(0), 0, 0, abi.encodeCall(venue.place, (8, 1, 100e18)));
        assertAllSucceed(bytes.concat(first, sameTarget), 2);
        (uint256 seq,,, address trader,) = venue.orders(8);
        vm.assertEq(seq, 2, "order");
        vm.assertTrue(trader == address(account), "sender");
    }

    function test_AnEmptyPackStillEndsWithASummary() public {
        assertAllSucceed("", 0);
    }

    function test_ValueAndDeadlineDoNotLeakIntoTheNextCall() public {
        vm.warp(1000);
        bytes memory paid = entry(HAS_TARGET | HAS_VALUE, ALLOWANCE, PAYEE, 5, 0, "");
        bytes memory late = entry(HAS_DEADLINE | HAS_VALUE, ALLOWANCE, PAYEE, 7, 999, "");
        Summary memory s = land(bytes.concat(paid, late, entry(0, ALLOWANCE, PAYEE, 0, 0, "")));
        vm.assertTrue(s.ran == 3 && s.failures.length == 1, "only the late call failed");
        vm.assertEq(PAYEE.balance, 5, "paid");
    }

    function test_ARevertFailsAlone() public {
        assertFailsAlone(attack(abi.encodeCall(hostile.fail, "no")), Outcome.Reverted, reason("no"));
    }

    function test_AnEndlessLoopFailsAlone() public {
        assertFailsAlone(attack(abi.encodeCall(hostile.loop, ())), Outcome.OutOfGas, "");
    }

    function test_HugeRevertDataIsCutShort() public {
        bytes memory bomb = attack(abi.encodeCall(hostile.revertBytes, 200_000));
        assertFailsAlone(bomb, Outcome.Reverted, new bytes(256));
    }

    function test_AHugeReturnIsNotTrue() public {
        bytes memory bomb = transfer(address(hostile), abi.encodeCall(hostile.returnBytes, 200_000));
        assertFailsAlone(bomb, Outcome.NotTrue, new bytes(256));
    }

    function test_APaymentBeyondTheBalanceIsARevertNotALackOfGas() public {
        // The operation's deposit is taken first, so that the balance is known.
        ENTRY_POINT.depositTo{value: 1 ether}(address(account));
        bytes memory payment = entry(HAS_TARGET | HAS_VALUE, 21_000, PAYEE, 101 ether, 0, "");
        bytes memory short = abi.encodeWithSelector(IAccount.InsufficientBalance.selector, 100 ether, 101 ether);
        assertFailsAlone(payment, Outcome.Reverted, short);
    }

    function test_TheWholeBalanceCanBeSentAndItsRefusalIsTheCallees() public {
        bytes memory refused = entry(
            HAS_TARGET | HAS_VALUE, ALLOWANCE, address(hostile), 100 ether, 0, abi.encodeCall(hostile.fail, "no")
        );
        Summary memory s =
            runOn(PLENTY, bytes.concat(refused, entry(HAS_TARGET | HAS_VALUE, 0, PAYEE, 100 ether, 0, "")));
        vm.assertEq(s.failures[0].output, reason("no"), "output");
        vm.assertEq(PAYEE.balance, 100 ether, "paid");
    }

    function test_ACallThatNeedsCodeFailsWithoutItAndMovesNoCoins() public {
        bytes memory call = entry(HAS_TARGET | HAS_VALUE | NEEDS_CODE, ALLOWANCE, PAYEE, 5, 0, "data");
        assertFailsAlone(call, Outcome.Reverted, noCode());
        vm.assertEq(PAYEE.balance, 0, "paid");
    }

    function test_ACallThatNeedsCodeIsAnyOtherWhereThereIsCode() public {
        delegate(PAYEE, address(hostile));
        bytes memory delegated = entry(NEEDS_CODE, PAYEE, abi.encodeCall(hostile.fail, "no"));
        assertFailsAlone(delegated, Outcome.Reverted, reason("no"));
        runOn(PLENTY, entry(NEEDS_CODE, address(counter), abi.encodeCall(counter.hit, 9)));
        vm.assertEq(counter.hits(9), 1, "hits");
    }

    function test_AStepWithoutCodeUndoesItsList() public {
        bytes memory list = atomic(bytes.concat(hit(9), entry(NEEDS_CODE, PAYEE, "data")));
        assertFailsAlone(list, Outcome.Reverted, stepFailed(1, Outcome.Reverted, noCode()));
    }

    function test_AStepsLongestFailureIsNotCutAgain() public {
        bytes memory list = atomic(bytes.concat(hit(9), attack(abi.encodeCall(hostile.revertBytes, 5_000))));
        assertFailsAlone(list, Outcome.Reverted, stepFailed(1, Outcome.Reverted, new bytes(256)));
    }

    function test_ACallPastItsDeadlineNeverStarts() public {
        vm.warp(1000);
        assertFailsAlone(hitBy(999), Outcome.Expired, "");
    }

    function test_ACallRunsAtItsDeadline() public {
        vm.warp(1000);
        assertAllSucceed(hitBy(1000), 1);
        vm.assertEq(counter.total(), 1, "hits");
    }

    function test_AnExpiredCallDoesNotReportItsPredecessorsOutput() public {
        vm.warp(1000);
        Summary memory s = land(bytes.concat(attack(abi.encodeCall(hostile.fail, "no")), hitBy(999)));
        vm.assertEq(s.failures[1].output, "", "output");
    }

    function test_TrueOrNothingIsASuccessfulTransfer() public {
        (TestToken token, SilentToken silent) = (new TestToken(6), new SilentToken());
        token.mint(address(account), 3);
        silent.mint(address(account), 3);
        assertAllSucceed(bytes.concat(pay(address(token)), pay(address(silent))), 2);
        vm.assertTrue(token.balanceOf(PAYEE) == 3 && silent.balanceOf(PAYEE) == 3, "paid");
    }

    function test_FalseIsNotReportedAsARevert() public {
        FalseToken token = new FalseToken();
        token.mint(address(account), 3);
        assertFailsAlone(pay(address(token)), Outcome.NotTrue, abi.encode(false));
        vm.assertEq(token.balanceOf(PAYEE), 3, "it did have an effect");
    }

    function test_AShortAnswerIsNotTrue() public {
        bytes memory short = transfer(address(hostile), abi.encodeCall(hostile.returnBytes, 31));
        assertFailsAlone(short, Outcome.NotTrue, new bytes(31));
    }

    function test_ATransferOfATokenWithoutCodeIsNotASuccess() public {
        assertFailsAlone(pay(address(0xdead)), Outcome.NotTrue, "");
    }

    function test_FalseIsASuccessUnlessTrueIsDemanded() public {
        assertAllSucceed(attack(abi.encodeCall(hostile.closed, ())), 1);
    }

    function test_AnAtomicListRunsWhole() public {
        assertAllSucceed(atomic(bytes.concat(hit(1), hit(2))), 1);
        vm.assertEq(counter.distinct(), 2, "hits");
    }

    function test_AFailedStepUndoesItsList() public {
        bytes memory list = atomic(bytes.concat(hit(9), attack(abi.encodeCall(hostile.fail, "no"))));
        assertFailsAlone(list, Outcome.Reverted, stepFailed(1, Outcome.Reverted, reason("no")));
    }

    function test_FalseUndoesAnAtomicList() public {
        FalseToken token = new FalseToken();
        token.mint(address(account), 3);
        bytes memory list = atomic(bytes.concat(hit(9), pay(address(token))));
        assertFailsAlone(list, Outcome.Reverted, stepFailed(1, Outcome.NotTrue, abi.encode(false)));
        vm.assertEq(token.balanceOf(PAYEE), 0, "no effect");
    }

    function test_AStepOutOfGasIsItsListOutOfGas() public {
        bytes memory list = atomic(bytes.concat(hit(9), attack(abi.encodeCall(hostile.loop, ()))));
        assertFailsAlone(list, Outcome.OutOfGas, stepFailed(1, Outcome.OutOfGas, ""));
    }

    function test_ACalleeCannotReenterTheEntryPoint() public {
        PackedUserOperation[] memory inner = one(operation(2, 0, packCall(hit(9))));
        bytes memory nested = entry(address(ENTRY_POINT), abi.encodeCall(ENTRY_POINT.handleOps, (inner, RELAYER)));
        assertFailsAlone(nested, Outcome.Reverted, abi.encodeWithSignature("ReentrancyGuardReentrantCall()"));
    }

    function test_TheAccountMayRunItsOwnPack() public {
        vm.prank(address(account));
        account.runPack(packOf(hit(1)));
        vm.assertEq(counter.total(), 1, "hits");
    }

    function test_AnUnsuccessfulOperationRanNoCall() public {
        vm.recordLogs();
        send(operation(1, 0, packCall(bytes.concat(hit(1), hex"ff"))));
        vm.assertTrue(!operationSucceeded(vm.getRecordedLogs()), "success");
        vm.assertEq(counter.total(), 0, "hits");
    }

    /// Why success is read from the summary, and never from the absence of a failure.
    function test_APlainDelegateReportsSuccessWithoutRunningThePack() public {
        delegate(address(account), address(new PlainAccount()));
        vm.recordLogs();
        send(operation(1, 0, packCall(hit(1))));
        vm.assertTrue(operationSucceeded(vm.getRecordedLogs()), "success");
        vm.assertEq(counter.total(), 0, "hits");
    }

    function hitBy(uint64 deadline) private view returns (bytes memory) {
        return
            entry(HAS_TARGET | HAS_DEADLINE, ALLOWANCE, address(counter), 0, deadline, abi.encodeCall(counter.hit, 9));
    }

    function transfer(address token, bytes memory data) private pure returns (bytes memory) {
        return entry(HAS_TARGET | NEEDS_TRUE, ALLOWANCE, token, 0, 0, data);
    }

    function pay(address token) private pure returns (bytes memory) {
        return transfer(token, abi.encodeWithSignature("transfer(address,uint256)", PAYEE, 3));
    }

    function noCode() private pure returns (bytes memory) {
        return abi.encodeWithSelector(IAccount.NoCode.selector, PAYEE);
    }

    function operationSucceeded(Vm.Log[] memory logs) private pure returns (bool success) {
        Vm.Log memory last = logs[logs.length - 1];
        vm.assertTrue(last.topics[0] == IEntryPoint.UserOperationEvent.selector, "ends with the operation's event");
        (, success) = abi.decode(last.data, (uint256, bool));
    }
}
