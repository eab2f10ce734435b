// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

import {Vm, vm} from "../../script/Cheats.sol";
import {Sensitive} from "../fixtures/Sensitive.sol";
import {Sequenced} from "../fixtures/Targets.sol";
import {Base} from "./Base.sol";
import {Echo} from "./Callee.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// Only its answer shows how much gas it had.
contract Subtle {
    function hasMoreGasThan(uint256 threshold) external view returns (bool) {
        return gasleft() > threshold;
    }
}

/// How `simulatePack` finds allowances. A test is one transaction, so its simulations share what they learn.
contract SimulationTest is Base {
    uint256 private constant AMPLE = 2_000_000;

    Sensitive private sensitive;
    Echo private echo;

    function setUp() public override {
        super.setUp();
        (sensitive, echo) = (new Sensitive(), new Echo());
    }

    function test_ACallGetsAQuarterMoreThanItUsedWithAmpleGas() public {
        Trial memory trial = simulateOn(PLENTY, work(1, 40_000))[0];
        vm.assertTrue(trial.outcome == Outcome.Succeeded && !trial.isUnchecked, "checked");
        vm.assertTrue(trial.gasUsed > 60_000 && trial.gasUsed < 70_000, "its gas");
        vm.assertEq(trial.allowance, firstAllowance(trial), "allowance");
        vm.assertEq(trial.ample, AMPLE, "ample");
        vm.assertEq(sensitive.done(1), 1, "kept once");
    }

    function test_AnAllowanceDoublesUntilTheCallSucceeds() public {
        Trial memory trial = simulateOn(PLENTY, find(abi.encodeCall(sensitive.requireGas, (1, 400_000))))[0];
        vm.assertEq(trial.allowance, 8 * firstAllowance(trial), "allowance");
        vm.assertEq(sensitive.done(1), 1, "kept once");
    }

    function test_AnAllowanceDoublesUntilTheGasAgrees() public {
        Trial memory trial = simulateOn(PLENTY, find(abi.encodeCall(sensitive.shelveUnder, (1, 200_000))))[0];
        assertJustAbove(trial, 200_000);
        vm.assertTrue(sensitive.done(1) == 1 && sensitive.shelved(1) == 0, "only the real work is kept");
    }

    function test_AnAllowanceDoublesUntilTheAnswerAgrees() public {
        bytes memory data = abi.encodeCall(Subtle.hasMoreGasThan, 200_000);
        assertJustAbove(simulateOn(PLENTY, find(0, address(new Subtle()), data))[0], 200_000);
    }

    /// The point of it all: a pack on the reported allowances does what ample gas would have done.
    function testFuzz_TheReportedAllowancesDoTheRealWork(uint8[6] memory kinds, uint24[6] memory amounts) public {
        bytes[] memory calls = new bytes[](kinds.length);
        bytes memory entries;
        for (uint256 i; i < calls.length; ++i) {
            calls[i] = sensitiveCall(kinds[i], i, amounts[i] % 200_000);
            entries = bytes.concat(entries, find(calls[i]));
        }
        (, bytes memory output) = address(this).call(abi.encodeCall(this.rehearse, (entries, calls.length)));
        Trial[] memory trials = abi.decode(output, (Trial[]));
        entries = "";
        for (uint256 i; i < calls.length; ++i) {
            entries = bytes.concat(
                entries, entry(HAS_TARGET, uint32(trials[i].allowance), address(sensitive), 0, 0, calls[i])
            );
        }
        vm.assertEq(runOn(PLENTY, entries).failures.length, 0, "failures");
        assertEachDoneOnce(calls.length);
    }

    function test_AFamiliarPlainCallRunsOnceOnItsFunctionsAllowance() public {
        vm.recordLogs();
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(twoWorks(), plain(work(2, 0)), plain(work(3, 0))));
        vm.assertEq(trials[1].ample, AMPLE, "the second call is checked");
        for (uint256 i = 2; i < 4; ++i) {
            vm.assertTrue(
                trials[i].allowance == trials[1].allowance && trials[i].ample == trials[1].allowance, "familiar"
            );
        }
        vm.assertEq(attempts(vm.getRecordedLogs(), 3), 1, "runs of the last call");
        assertEachDoneOnce(4);
    }

    /// For lack of gas, the last call would take the path that the others took with ample gas.
    function test_AWatchedCallIsAlwaysChecked() public {
        bytes memory shelved = bytes.concat(shelveUnder(1, 1e12), shelveUnder(2, 1e12));
        assertJustAbove(simulateOn(PLENTY, bytes.concat(shelved, shelveUnder(0, 200_000)))[2], 200_000);
        assertEachDoneOnce(1);
    }

    function test_APlainCallThatLeavesTheFamiliarPathIsChecked() public {
        bytes memory easy = bytes.concat(plain(shelveUnder(0, 0)), plain(shelveUnder(1, 0)));
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(easy, plain(shelveUnder(2, 200_000))));
        assertJustAbove(trials[2], 200_000);
        assertEachDoneOnce(3);
    }

    function test_APlainCallThatFailsOnTheFamiliarAllowanceIsChecked() public {
        Trial memory trial = simulateOn(PLENTY, bytes.concat(twoWorks(), plain(work(2, 100_000))))[2];
        vm.assertTrue(trial.outcome == Outcome.Succeeded && trial.allowance == firstAllowance(trial), "checked");
        assertEachDoneOnce(3);
    }

    function test_ACallDoesNotInheritAFarLargerAllowance() public {
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(twoWorks(), work(2, 500_000), plain(work(3, 0))));
        vm.assertEq(trials[3].allowance, trials[1].allowance, "allowance");
    }

    function test_TheTermsSayHowMuchExcessIsHarmless() public {
        IAccount.Terms memory terms = usualTerms();
        terms.harmlessExcess = 1_000_000;
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(twoWorks(), work(2, 500_000), plain(work(3, 0))), terms);
        vm.assertTrue(trials[3].allowance == trials[2].allowance && trials[3].ample == trials[2].allowance, "familiar");
    }

    function test_ASimulationFindsNoCallStarved() public {
        bytes memory call = entry(WATCH_GAS, address(hostile), abi.encodeCall(hostile.burn, ALLOWANCE - 2_000));
        vm.assertTrue(simulateOn(PLENTY, call)[0].outcome == Outcome.Succeeded, "outcome");
    }

    function test_ACallSharesItsFunctionsAllowanceIfThatIsEnough() public {
        bytes memory entries = bytes.concat(work(0, 20_000), work(1, 10_000), work(2, 0), work(3, 11_000));
        Trial[] memory trials = simulateOn(PLENTY, entries);
        vm.assertEq(trials[1].allowance, firstAllowance(trials[1]), "a function's first allowance is not shared");
        vm.assertEq(trials[2].allowance, trials[1].allowance, "a cheaper call");
        vm.assertEq(trials[3].allowance, firstAllowance(trials[3]), "a dearer call");
    }

    /// The path of the last call has been checked only on more than the function's latest allowance.
    function test_AFamiliarCallIsNotGivenLessThanItsPathWasCheckedOn() public {
        bytes memory entries = bytes.concat(shelveUnder(0, 0), shelveUnder(1, 200_000), shelveUnder(2, 1e12));
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(entries, plain(shelveUnder(3, 0))));
        vm.assertTrue(
            trials[3].gasUsed == trials[1].gasUsed && trials[2].allowance < trials[1].allowance, "the setting"
        );
        vm.assertEq(trials[3].ample, AMPLE, "checked");
    }

    function test_AnotherContractsFunctionIsNotFamiliar() public {
        Sensitive other = new Sensitive();
        bytes memory same = find(0, address(other), abi.encodeCall(other.work, (2, 0)));
        vm.assertEq(simulateOn(PLENTY, bytes.concat(twoWorks(), same))[2].ample, AMPLE, "ample");
    }

    function test_PaymentsToAnyoneAreOneFunction() public {
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(payment(0xa001), payment(0xa002), payment(0xa003)));
        vm.assertEq(trials[2].ample, trials[1].allowance, "familiar");
        vm.assertTrue(address(0xa002).balance == 5 && address(0xa003).balance == 5, "paid once");
    }

    function test_APaymentToAContractIsAlwaysChecked() public {
        bytes memory again = payment(uint160(implementation));
        vm.assertEq(simulateOn(PLENTY, repeat(again, 4))[3].ample, AMPLE, "ample");
        vm.assertEq(implementation.balance, 20, "each paid once");
    }

    function test_AFailureIsReportedFromAmpleGasAndUndone() public {
        bytes memory notTrue = find(NEEDS_TRUE, address(sensitive), abi.encodeCall(sensitive.returnGasLeft, 1));
        bytes memory loop = find(0, address(hostile), abi.encodeCall(hostile.loop, ()));
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(notTrue, loop, find(NEEDS_CODE, PAYEE, ""), work(0, 0)));
        vm.assertTrue(trials[0].outcome == Outcome.NotTrue && trials[0].allowance == AMPLE, "not true");
        vm.assertTrue(trials[1].outcome == Outcome.OutOfGas && trials[1].ample == AMPLE, "out of gas");
        vm.assertEq(trials[2].output, abi.encodeWithSelector(IAccount.NoCode.selector, PAYEE), "no code");
        vm.assertTrue(sensitive.done(0) == 1 && sensitive.done(1) == 0, "only the success is kept");
    }

    function test_AFixedAllowanceIsTriedOnceAsItIs() public {
        vm.recordLogs();
        bytes memory shelves = entry(address(sensitive), abi.encodeCall(sensitive.shelveUnder, (1, 200_000)));
        bytes memory works = entry(address(sensitive), abi.encodeCall(sensitive.work, (3, 0)));
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(shelves, work(0, 0), work(2, 0), works));
        vm.assertTrue(trials[0].allowance == ALLOWANCE && trials[0].ample == ALLOWANCE, "allowance");
        vm.assertEq(trials[3].allowance, ALLOWANCE, "even for a familiar function");
        vm.assertTrue(sensitive.shelved(1) == 1 && sensitive.done(1) == 0 && sensitive.done(3) == 1, "kept once");
        vm.assertEq(attempts(vm.getRecordedLogs(), 3), 1, "runs");
    }

    function test_ACallThatNeverAgreesIsUncheckedAndAlone() public {
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(neverAgrees(), work(2, 0)));
        vm.assertTrue(trials.length == 1 && trials[0].isUnchecked && trials[0].outcome == Outcome.Succeeded, "report");
        vm.assertTrue(trials[0].allowance >= AMPLE && trials[0].allowance < 2 * AMPLE, "the next allowance to try");
        vm.assertEq(sensitive.done(1) + sensitive.done(2), 0, "kept");
    }

    function test_TheReportEndsBeforeALaterCallThatNeverAgrees() public {
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(work(0, 0), neverAgrees(), work(2, 0)));
        vm.assertTrue(trials.length == 1 && !trials[0].isUnchecked, "report");
    }

    function test_ACallIsUncheckedIfTheCapHasNoRoomForItsSecondRun() public {
        Trial memory trial = simulateOn(1_000_000, work(1, 500_000))[0];
        vm.assertTrue(trial.isUnchecked && trial.outcome == Outcome.Succeeded && trial.ample < 1_000_000, "report");
        vm.assertEq(trial.allowance, firstAllowance(trial), "the next allowance to try");
    }

    // The first call below uses a little over a quarter of the cap, so the second has 10 or 11 16ths of it.

    function test_ANewFunctionNeedsTheFirstShareOfTheCap() public {
        bytes memory entries = bytes.concat(work(0, 200_000), shelveUnder(1, 0));
        vm.assertEq(reportedWithShares(entries, 12, 0), 1, "too little is left");
        vm.assertEq(reportedWithShares(entries, 10, 16), 2, "enough is left");
    }

    function test_AKnownFunctionNeedsTheLaterShareOfTheCap() public {
        bytes memory entries = bytes.concat(work(0, 200_000), work(1, 0));
        vm.assertEq(reportedWithShares(entries, 0, 12), 1, "too little is left");
        vm.assertEq(reportedWithShares(entries, 16, 10), 2, "enough is left");
    }

    function test_NoShareIsNeededWhereThereIsAmpleGas() public {
        IAccount.Terms memory terms = usualTerms();
        (terms.firstShare, terms.laterShare) = (16, 16);
        vm.assertEq(simulateOn(PLENTY, bytes.concat(work(0, 0), shelveUnder(1, 0)), terms).length, 2, "trials");
    }

    function test_ALaterCallIsNotBlamedForTheCap() public {
        bytes memory entries = bytes.concat(work(0, 0), work(1, 1_500_000));
        vm.assertEq(simulateOn(1_000_000, entries).length, 1, "trials");
    }

    function test_CallsSeeEarlierEffectsUnlessRunSeparately() public {
        Sequenced steps = new Sequenced();
        bytes memory first = entry(address(steps), abi.encodeCall(steps.step, (1, 0)));
        bytes memory second = find(0, address(steps), abi.encodeCall(steps.step, (1, 1)));
        IAccount.Terms memory terms = usualTerms();
        terms.separately = true;
        Trial[] memory trials = simulateOn(PLENTY, bytes.concat(first, second, work(0, 0), neverAgrees()), terms);
        vm.assertTrue(trials[0].outcome == Outcome.Succeeded && trials[1].outcome == Outcome.Reverted, "separately");
        vm.assertTrue(trials[2].allowance == AMPLE && !trials[3].isUnchecked, "no allowance is searched for");
        vm.assertEq(steps.next(1) + sensitive.done(0), 0, "kept");

        trials = simulateOn(PLENTY, bytes.concat(first, second));
        vm.assertTrue(trials[1].outcome == Outcome.Succeeded && steps.next(1) == 2, "in order");
    }

    /// The twin of the report's assembly: it is the records that fit, one after another.
    function testFuzz_TheReportHoldsTheWholeRecordsThatFit(uint16[6] memory sizes, uint16 bits, uint16 room) public {
        bytes memory entries;
        bytes[] memory outputs = new bytes[](sizes.length);
        for (uint256 i; i < sizes.length; ++i) {
            (bool ok, bool logged) = (bits >> 2 * i & 1 == 0, bits >> 2 * i & 2 == 0);
            bytes memory answer = repeat(abi.encodePacked(uint8(i + 1)), sizes[i] % 1_200);
            bytes memory data = abi.encodeCall(echo.answer, (ok, answer));
            entries = bytes.concat(entries, find(logged ? LOGGED : 0, address(echo), data));
            outputs[i] = slice(answer, 0, Math.min(answer.length, !ok ? 256 : logged ? 1_024 : 0));
        }
        assertReportHolds(entries, outputs, room % 4_000);
        uint256 exact = join(outputs, outputs.length).length + outputs.length * RECORD_SIZE;
        assertReportHolds(entries, outputs, exact);
        assertReportHolds(entries, outputs, exact - 1);
    }

    /// Simulates calls that each do some work, and reverts with their trials.
    function rehearse(bytes calldata entries, uint256 calls) external {
        Trial[] memory trials = simulateOn(PLENTY, entries);
        vm.assertEq(trials.length, calls, "trials");
        assertEachDoneOnce(calls);
        echo.answer(false, abi.encode(trials));
    }

    /// Simulates on a cap that is less than ample, and reverts with the number of trials.
    function rehearseShares(bytes calldata entries, uint256 firstShare, uint256 laterShare) external {
        IAccount.Terms memory terms = usualTerms();
        (terms.firstShare, terms.laterShare) = (firstShare, laterShare);
        revert(string(abi.encode(simulateOn(1_750_000, entries, terms).length)));
    }

    function reportedWithShares(bytes memory entries, uint256 first, uint256 later) private returns (uint256 trials) {
        try this.rehearseShares(entries, first, later) {}
        catch Error(string memory count) {
            trials = abi.decode(bytes(count), (uint256));
        }
    }

    function assertReportHolds(bytes memory entries, bytes[] memory outputs, uint256 room) private {
        IAccount.Terms memory terms = usualTerms();
        terms.reportSize = room;
        Trial[] memory trials = simulateOn(PLENTY, entries, terms);
        uint256 fit;
        for (; fit < outputs.length && RECORD_SIZE + outputs[fit].length <= room; ++fit) {
            room -= RECORD_SIZE + outputs[fit].length;
            vm.assertEq(trials[fit].output, outputs[fit], "output");
        }
        vm.assertEq(trials.length, fit, "trials");
    }

    function assertJustAbove(Trial memory trial, uint256 threshold) private pure {
        vm.assertTrue(trial.outcome == Outcome.Succeeded && !trial.isUnchecked, "checked");
        vm.assertTrue(trial.allowance > threshold && trial.allowance <= 2 * threshold, "allowance");
    }

    function assertEachDoneOnce(uint256 calls) private view {
        for (uint256 id; id < calls; ++id) {
            vm.assertTrue(sensitive.done(id) == 1 && sensitive.shelved(id) == 0, "the real work, once");
        }
    }

    /// How often the work with this id ran. Forge records even the logs that were undone.
    function attempts(Vm.Log[] memory logs, uint256 id) private pure returns (uint256 count) {
        for (uint256 i; i < logs.length; ++i) {
            if (logs[i].topics[0] == Sensitive.Done.selector && uint256(logs[i].topics[1]) == id) ++count;
        }
    }

    function firstAllowance(Trial memory trial) private pure returns (uint256) {
        return trial.gasUsed + trial.gasUsed / 4 + 5_000;
    }

    function sensitiveCall(uint256 kind, uint256 id, uint256 amount) private pure returns (bytes memory) {
        bytes4[6] memory selectors = [
            Sensitive.work.selector,
            Sensitive.shelveUnder.selector,
            Sensitive.requireGas.selector,
            Sensitive.tryWork.selector,
            Sensitive.callWork.selector,
            Sensitive.callWorkWithHalf.selector
        ];
        return abi.encodeWithSelector(selectors[kind % selectors.length], id, amount);
    }

    /// An entry whose allowance is to be found.
    function find(uint8 flags, address target, bytes memory data) private pure returns (bytes memory) {
        return entry(HAS_TARGET | flags, 0, target, 0, 0, data);
    }

    function find(bytes memory data) private view returns (bytes memory) {
        return find(WATCH_GAS, address(sensitive), data);
    }

    function work(uint256 id, uint256 amount) private view returns (bytes memory) {
        return find(abi.encodeCall(sensitive.work, (id, amount)));
    }

    function shelveUnder(uint256 id, uint256 threshold) private view returns (bytes memory) {
        return find(abi.encodeCall(sensitive.shelveUnder, (id, threshold)));
    }

    /// After these, `work(id, 0)` is familiar.
    function twoWorks() private view returns (bytes memory) {
        return bytes.concat(plain(work(0, 0)), plain(work(1, 0)));
    }

    /// A plain transfer is a call whose gas is not watched.
    function plain(bytes memory call) private pure returns (bytes memory) {
        call[0] &= ~bytes1(WATCH_GAS);
        return call;
    }

    function payment(uint160 to) private pure returns (bytes memory) {
        return entry(HAS_TARGET | HAS_VALUE, 0, address(to), 5, 0, "");
    }

    function neverAgrees() private view returns (bytes memory) {
        return find(abi.encodeCall(sensitive.returnGasLeft, 1));
    }
}
