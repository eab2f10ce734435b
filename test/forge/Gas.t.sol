// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Vm, vm} from "../../script/Cheats.sol";
import {Sensitive} from "../fixtures/Sensitive.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// Reverts with 256 bytes that start with the gas it was given, after burning all of it.
contract GasMeter {
    fallback() external payable {
        assembly {
            mstore(0, gas())
            mstore(0xe0, 1)
            for {} gt(gas(), 60) {} {}
            revert(0, 0x100)
        }
    }
}

/// Returns more than a marker can hold, starting with the gas it was given, after burning all of it.
contract ReturningGasMeter {
    fallback() external payable {
        assembly {
            mstore(0, gas())
            mstore(0x400, 1)
            for {} gt(gas(), 60) {} {}
            return(0, 0x420)
        }
    }
}

/// A call gets its whole allowance or does not start, and the pack always reaches its summary.
contract GasTest is Base {
    /// The stipend that CALL adds for a callee that is sent coins.
    uint256 private constant STIPEND = 2_300;
    /// More than GasMeter uses before it reads its gas.
    uint256 private constant METER_ENTRY = 50;
    /// Enough to count a pack and log its summary.
    uint256 private constant LEAST_GAS = 10_000;
    /// The size of a record with the longest failure.
    uint256 private constant LONG_RECORD = RECORD_SIZE + 256;

    address private constant DELEGATED = address(0xde1e);
    address private meter;

    function setUp() public override {
        super.setUp();
        meter = address(new GasMeter());
        delegate(DELEGATED, meter);
        // An account's first pack pays for a new storage slot.
        runOn(PLENTY, "");
    }

    function test_APackStopsBeforeACallItCannotAfford() public {
        bytes memory dear = entry(HAS_TARGET, 1_000_000, address(counter), 0, 0, abi.encodeCall(counter.hit, 2));
        Summary memory s = runOn(500_000, bytes.concat(hit(1), dear, hit(3)));
        vm.assertTrue(s.ran == 1 && s.failures.length == 0, "stopped after the first call");
        vm.assertEq(counter.total(), 1, "hits");
    }

    function test_APackNeedsItsTotalAndOneAllowanceNotTheirSum() public {
        bytes memory pack = repeat(entry(address(hostile), abi.encodeCall(hostile.burn, 5_000)), 100);
        vm.assertEq(runOn(100 * 7_000 + ALLOWANCE + 30_000, pack).ran, 100, "ran");
    }

    function test_HugeReturnDataCostsTheAccountNothing() public {
        bytes memory bomb = entry(address(hostile), abi.encodeCall(hostile.returnBytes, 200_000));
        Trial memory trial = simulateOn(1_000_000, bomb)[0];
        // The callee's own memory costs 95,000. Copying it would cost as much again.
        vm.assertLe(trial.gasUsed, 100_000, "gas");
        vm.assertEq(runOn(ALLOWANCE + 35_000, bytes.concat(bomb, hit(1))).ran, 1, "ran");
    }

    function test_MemoryDoesNotGrowWithThePack() public {
        bytes memory call = entry(address(0xfee), new bytes(256));
        (uint256 small, uint256 large) = (gasOf(repeat(call, 200)), gasOf(repeat(call, 2_000)));
        vm.assertLe(large, small * 10, "ten times the calls");
    }

    /// The dearest call there is: a cold, delegated target that burns all and leaves output to log.
    function testFuzz_TheReserveCoversTheWorstCall(uint16 extra, uint16 size, bool paid) public {
        assertWholeAllowanceAtTheTightest("", 0, 1_000 + uint32(extra), paid ? 1 : 0, new bytes(size));
    }

    function test_TheReserveCoversTheWorstCallAfterManyFailures() public {
        bytes memory failure = entry(HAS_TARGET, 1_000, meter, 0, 0, "");
        assertWholeAllowanceAtTheTightest(repeat(failure, 2_000), 2_000, 1_000, 0, new bytes(100_000));
    }

    function testFuzz_TheReserveCoversAPaymentToANewAccount(uint16 allowance) public {
        bytes memory payment = entry(HAS_TARGET | HAS_VALUE, allowance, address(0xfee), 1, 0, "");
        Summary memory s = runOn(tightestGas(packOf(payment), 1), payment);
        vm.assertTrue(s.ran == 1 && s.failures.length == 0, "ran");
        vm.assertEq(address(0xfee).balance, 1, "paid");
    }

    function test_ALargeCallThatCannotBeCopiedOnlyStopsThePack() public {
        bytes memory loop = entry(address(hostile), abi.encodeCall(hostile.loop, ()));
        bytes memory pack = bytes.concat(loop, entry(HAS_TARGET, 1_000, address(0xfee), 0, 0, new bytes(120_000)));
        vm.assertEq(runOn(tightestGas(packOf(pack), 1), pack).ran, 1, "ran");
    }

    function testFuzz_AnyGasEndsInASummary(uint24 gas, uint16[8] memory allowances, uint8 paid) public {
        bytes memory pack;
        for (uint256 i; i < allowances.length; ++i) {
            uint32 allowance = 1_000 + uint32(allowances[i]);
            pack = bytes.concat(pack, entry(HAS_TARGET | HAS_VALUE, allowance, DELEGATED, paid >> i & 1, 0, ""));
        }
        Summary memory s = runOn(LEAST_GAS + gas % 500_000, pack);
        vm.assertEq(s.failures.length, s.ran, "each call that ran failed");
        for (uint256 i; i < s.ran; ++i) {
            assertGiven(s.failures[i], 1_000 + uint256(allowances[i]), paid >> i & 1);
        }
    }

    function test_MemoryDoesNotGrowWithFailuresMarkersOrRuns() public {
        bytes memory data = abi.encodeCall(hostile.revertBytes, 256);
        Run memory run =
            Run(HAS_TARGET, ALLOWANCE, address(hostile), 0, data, Range(64, 1), Range(0, 0), new bytes[](1));
        run.rows[0] = slice(data, 0, 1);
        bytes memory calls = bytes.concat(entry(LOGGED, address(hostile), data), asRun(run));
        gasOf(calls);
        vm.assertLe(gasOf(repeat(calls, 1_000)), gasOf(repeat(calls, 100)) * 10, "ten times the entries");

        (uint256 small, uint256 large) = (gasOf(repeatRow(run, 100)), gasOf(repeatRow(run, 1_000)));
        vm.assertLe(large, small * 10, "ten times the rows");
    }

    /// The EIP-150 64th of a large allowance is more than the reserve has to spare.
    function test_ALargeAllowanceArrivesWhole() public {
        assertWholeAllowanceAtTheTightest("", 0, 2_000_000, 0, "");
        assertWholeRowAtTheTightest(meterRun(2_000_000, 1));
    }

    function test_ALargeAllowanceArrivesWholeAtAToken() public {
        Run memory run = meterRun(2_000_000, 1);
        run.flags |= NEEDS_TRUE;
        assertWholeRowAtTheTightest(run);
    }

    /// Either range may be the one that gives a row its value, or else the template has it.
    function testFuzz_TheReserveCoversTheWorstRow(uint16 extra, uint16 size, uint8 payer, uint8 checks) public {
        Run memory run = meterRun(1_000 + uint32(extra), 1 + uint24(size));
        run.flags |= checks & (NEEDS_TRUE | WATCH_GAS);
        if (payer % 4 == 1) run.value = 1;
        if (payer % 4 >= 2) {
            bytes memory row = run.rows[0];
            run.second = Range(63, 1);
            if (payer % 4 == 3) (run.first, run.second) = (run.second, run.first);
            run.rows[0] = run.rows[1] = payer % 4 == 3 ? bytes.concat(hex"01", row) : bytes.concat(row, hex"01");
        }
        assertWholeRowAtTheTightest(run);
    }

    function test_TheReserveCoversTheWidestRow() public {
        Run memory run = meterRun(1_000, 120_000);
        run.second = run.first;
        run.rows[0] = run.rows[1] = new bytes(240_000);
        assertWholeRowAtTheTightest(run);
    }

    function testFuzz_TheReserveCoversARowThatPaysANewAccount(uint16 allowance) public {
        Run memory run = Run(HAS_TARGET, allowance, address(0), 0, "", Range(12, 20), Range(63, 1), new bytes[](1));
        run.rows[0] = abi.encodePacked(PAYEE, uint8(1));
        Summary memory s = runOn(tightestGas(packOf(asRun(run)), 1), asRun(run));
        vm.assertTrue(s.ran == 1 && s.failures.length == 0, "ran");
        vm.assertEq(PAYEE.balance, 1, "paid");
    }

    function test_ATemplateThatCannotBeCopiedOnlyStopsThePack() public {
        bytes memory entries = bytes.concat(attack(abi.encodeCall(hostile.loop, ())), asRun(meterRun(1_000, 120_000)));
        vm.assertEq(runOn(tightestGas(packOf(entries), 1), entries).ran, 1, "ran");
    }

    function test_NothingRunsAfterARunThatStopped() public {
        bytes memory entries = bytes.concat(asRun(meterRun(300_000, 1)), hit(1));
        vm.assertEq(runOn(600_000, entries).ran, 1, "ran");
        vm.assertEq(counter.total(), 0, "hits");
    }

    function testFuzz_TheLoggedReserveCoversTheWorstFailure(uint16 extra, uint16 size, bool paid) public {
        uint32 allowance = 1_000 + uint32(extra);
        Vm.Log[] memory logs = logsOfATightLoggedCall(allowance, paid, size);
        assertGiven(summary(logs).failures[0], allowance, paid ? 1 : 0);
    }

    function testFuzz_TheLoggedReserveCoversTheLongestReturn(uint16 extra, uint16 size, bool paid) public {
        vm.etch(meter, type(ReturningGasMeter).runtimeCode);
        uint32 allowance = 1_000 + uint32(extra);
        Vm.Log[] memory logs = logsOfATightLoggedCall(allowance, paid, size);
        (,,, bytes memory output) = abi.decode(logs[1].data, (uint256, uint256, uint256, bytes));
        vm.assertEq(output.length, 1_024, "output");
        assertWhole(abi.decode(output, (uint256)), allowance, paid ? 1 : 0);
    }

    /// A chain with other prices needs other reserves, and no new account.
    function testFuzz_TheHeaderSetsTheReserves(uint16 more, uint16 moreForValue, bool paid, bool inARun) public {
        Run memory run = meterRun(1_000, 1);
        run.value = paid ? 1 : 0;
        bytes memory entries = inARun ? asRun(run) : asEntries(run)[0];
        Header memory header = usualHeader();
        header.reserve += more;
        header.valueReserve += moreForValue;
        uint256 rise = tightestGas(packOf(header, entries), 1) - tightestGas(packOf(entries), 1);
        vm.assertEq(rise, uint256(more) + (paid ? moreForValue : 0), "more gas needed");
    }

    function test_SimulationReportsEachOutcomeAndItsGas() public {
        bytes memory pack = bytes.concat(
            entry(address(hostile), abi.encodeCall(hostile.burn, 50_000)),
            entry(address(hostile), abi.encodeCall(hostile.fail, "no")),
            entry(address(hostile), abi.encodeCall(hostile.loop, ()))
        );
        Trial[] memory trials = simulateOn(1_000_000, pack);
        vm.assertEq(trials.length, 3, "trials");
        vm.assertTrue(trials[0].outcome == Outcome.Succeeded, "first");
        vm.assertTrue(trials[0].gasUsed > 50_000 && trials[0].gasUsed < 55_000, "its gas");
        vm.assertTrue(trials[1].outcome == Outcome.Reverted, "second");
        vm.assertEq(trials[1].output, reason("no"), "its reason");
        vm.assertTrue(trials[2].outcome == Outcome.OutOfGas, "third");
        IAccount.Terms memory terms = usualTerms();
        terms.reportSize = 2 * RECORD_SIZE + reason("no").length;
        vm.assertEq(simulateOn(1_000_000, pack, terms).length, 2, "no more than asked for");
    }

    function test_SimulationBlamesNoCallForItsOwnLackOfGas() public {
        bytes memory call = entry(HAS_TARGET, 5_000_000, address(hostile), 0, 0, abi.encodeCall(hostile.burn, 300_000));
        Trial[] memory trials = simulateOn(1_100_000, repeat(call, 5));
        vm.assertEq(trials.length, 3, "trials");
        vm.assertTrue(trials[2].outcome == Outcome.Succeeded, "the last");
    }

    function test_SimulationAlwaysJudgesTheFirstCall() public {
        bytes memory loop = entry(HAS_TARGET, 5_000_000, address(hostile), 0, 0, abi.encodeCall(hostile.loop, ()));
        Trial[] memory trials = simulateOn(1_000_000, bytes.concat(loop, hit(1)));
        vm.assertTrue(trials.length == 1 && trials[0].outcome == Outcome.OutOfGas, "out of gas");
    }

    function test_SimulationKeepsGasForALongReport() public {
        vm.assertEq(reportedOn(50_000_000, 3_000, 3_001, 100_000), 3_000, "the last call burns the gas");
        vm.assertEq(reportedOn(80_000_000, 3_000, 6_000, 0), 3_000, "room for far more trials");
        uint256 reported = reportedOn(20_000_000, 3_000, 3_001, 0);
        vm.assertTrue(reported > 1_000 && reported < 3_000, "gas ends before the calls do");
    }

    function testFuzz_SimulationKeepsGasForItsReport(uint8 calls, uint16 size, uint24 gas) public {
        uint256 reported = reportedOn(200_000 + gas % 1_000_000, calls, uint256(calls) + 1, size);
        vm.assertTrue(reported >= 1 && reported <= uint256(calls) + 1, "a report came back");
    }

    /// A search for an allowance copies the data again for every run, and each run may burn all that it is given.
    function testFuzz_SimulationOnAnyCapReturnsAReport(uint24 gas, uint16[4] memory sizes, uint8 bits) public {
        address returning = address(new ReturningGasMeter());
        bytes memory entries;
        for (uint256 i; i < sizes.length; ++i) {
            address target = bits >> i & 1 == 0 ? returning : DELEGATED;
            uint128 value = bits >> (4 + i) & 1;
            entries =
                bytes.concat(entries, entry(HAS_TARGET | HAS_VALUE | LOGGED, 0, target, value, 0, new bytes(sizes[i])));
        }
        IAccount.Terms memory terms = usualTerms();
        terms.ample = 100_000;
        uint256 cap = 20_000 + gas % 1_000_000;
        uint256 reported = simulateOn(cap, entries, terms).length;
        if (cap > 250_000) vm.assertGe(reported, 1, "the first call is reported");

        bytes memory data = bytes.concat(abi.encodeCall(Sensitive.requireGas, (1, 150_000)), new bytes(sizes[0]));
        bytes memory demanding = entry(HAS_TARGET, 0, address(new Sensitive()), 0, 0, data);
        reported = simulateOn(cap, repeat(demanding, 4)).length;
        if (cap > 250_000) vm.assertGe(reported, 1, "the first demanding call is reported");
    }

    /// Simulates calls with the longest output, then one of `size` bytes that burns all it is given.
    function reportedOn(uint256 gas, uint256 calls, uint256 count, uint256 size) private returns (uint256) {
        bytes memory pack = bytes.concat(
            repeat(entry(address(hostile), abi.encodeCall(hostile.revertBytes, 256)), calls),
            entry(HAS_TARGET, type(uint32).max, DELEGATED, 0, 0, new bytes(size))
        );
        IAccount.Terms memory terms = usualTerms();
        terms.reportSize = count * LONG_RECORD;
        return simulateOn(gas, pack, terms).length;
    }

    function assertWholeAllowanceAtTheTightest(
        bytes memory prefix,
        uint256 before,
        uint32 allowance,
        uint128 value,
        bytes memory data
    ) private {
        bytes memory worst = entry(HAS_TARGET | HAS_VALUE, allowance, DELEGATED, value, 0, data);
        bytes memory pack = bytes.concat(prefix, worst, worst);
        Summary memory s = runOn(tightestGas(packOf(pack), before + 1), pack);
        vm.assertEq(s.ran, before + 1, "ran");
        assertGiven(s.failures[before], allowance, value);
    }

    /// Two rows for the delegated meter, each of which overwrites all `size` bytes of the data.
    function meterRun(uint32 allowance, uint24 size) private pure returns (Run memory run) {
        bytes memory data = new bytes(size);
        run = Run(HAS_TARGET | HAS_VALUE, allowance, DELEGATED, 0, data, Range(64, size), Range(0, 0), new bytes[](2));
        run.rows[0] = run.rows[1] = data;
    }

    function repeatRow(Run memory run, uint256 times) private pure returns (bytes memory) {
        bytes memory row = run.rows[0];
        run.rows = new bytes[](times);
        for (uint256 i; i < times; ++i) {
            run.rows[i] = row;
        }
        return asRun(run);
    }

    function assertWholeRowAtTheTightest(Run memory run) private {
        bytes memory entries = bytes.concat(asRun(run), asRun(run));
        uint256 value = run.value != 0 || run.first.offset == 63 || run.second.offset == 63 ? 1 : 0;
        Summary memory s = runOn(tightestGas(packOf(entries), 1), entries);
        vm.assertGe(s.ran, 1, "ran");
        assertGiven(s.failures[0], run.allowance, value);
    }

    /// Runs the first of two LOGGED calls to the delegated meter, on the least gas that starts it.
    function logsOfATightLoggedCall(uint32 allowance, bool paid, uint256 size) private returns (Vm.Log[] memory logs) {
        bytes memory call =
            entry(HAS_TARGET | HAS_VALUE | LOGGED, allowance, DELEGATED, paid ? 1 : 0, 0, new bytes(size));
        bytes memory pack = loggedPackOf(repeat(call, 2));
        logs = logsOf(tightestGas(pack, 1), pack);
        vm.assertEq(summary(logs).ran, 1, "ran");
    }

    function assertGiven(Failure memory failure, uint256 allowance, uint256 value) private pure {
        assertWhole(abi.decode(failure.output, (uint256)), allowance, value);
        vm.assertTrue(failure.outcome == Outcome.OutOfGas, "logged as used up");
    }

    function assertWhole(uint256 given, uint256 allowance, uint256 value) private pure {
        uint256 due = allowance + (value == 0 ? 0 : STIPEND);
        vm.assertTrue(given <= due && given + METER_ENTRY >= due, "the whole allowance, and no more");
    }

    /// The least gas on which `calls` calls of the pack start. Any attempt that dies fails the test.
    function tightestGas(bytes memory pack, uint256 calls) private returns (uint256 high) {
        high = 30_000_000;
        for (uint256 low = LEAST_GAS; low < high;) {
            uint256 middle = (low + high) / 2;
            try this.rehearse(middle, pack) {}
            catch Error(string memory ran) {
                if (abi.decode(bytes(ran), (uint256)) >= calls) high = middle;
                else low = middle + 1;
            }
        }
    }

    /// Reverts with the number of calls that ran, which leaves their targets as cold as they were.
    function rehearse(uint256 gas, bytes calldata pack) external {
        revert(string(abi.encode(summary(logsOf(gas, pack)).ran)));
    }

    function gasOf(bytes memory pack) private returns (uint256 used) {
        bytes memory data = packCall(pack);
        address target = address(account);
        vm.prank(address(ENTRY_POINT));
        bool ok;
        // Solidity's own call would count the memory for a copy of the call data.
        assembly ("memory-safe") {
            used := gas()
            ok := call(gas(), target, 0, add(data, 0x20), mload(data), 0, 0)
            used := sub(used, gas())
        }
        vm.assertTrue(ok, "ran");
    }
}
