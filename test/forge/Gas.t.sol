// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {LaneAccount} from "../../contracts/LaneAccount.sol";
import {vm} from "../../script/Cheats.sol";
import {Base, HAS_TARGET, HAS_VALUE} from "./Base.sol";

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

/// A call gets its whole allowance or does not start, and the pack always reaches its summary.
contract GasTest is Base {
    /// The stipend that CALL adds for a callee that is sent coins.
    uint256 private constant STIPEND = 2_300;
    /// More than GasMeter uses before it reads its gas.
    uint256 private constant METER_ENTRY = 50;

    address private constant DELEGATED = address(0xde1e);
    address private meter;

    function setUp() public override {
        super.setUp();
        meter = address(new GasMeter());
        delegate(DELEGATED, meter);
    }

    function test_APackStopsBeforeACallItCannotAfford() public {
        bytes memory dear = entry(HAS_TARGET, 1_000_000, address(counter), 0, 0, abi.encodeCall(counter.hit, 2));
        Summary memory s = runOn(500_000, bytes.concat(hit(1), dear, hit(3)));
        vm.assertTrue(s.ran == 1 && s.failures.length == 0, "stopped after the first call");
        vm.assertEq(counter.total(), 1, "hits");
    }

    function test_APackNeedsItsTotalAndOneAllowanceNotTheirSum() public {
        bytes memory pack = repeat(entry(address(hostile), abi.encodeCall(hostile.burn, 5_000)), 100);
        vm.assertEq(runOn(100 * 7_000 + ALLOWANCE + 25_000, pack).ran, 100, "ran");
    }

    function test_HugeReturnDataCostsTheAccountNothing() public {
        bytes memory bomb = entry(address(hostile), abi.encodeCall(hostile.returnBytes, 200_000));
        LaneAccount.Trial memory trial = simulateOn(1_000_000, bomb, 1)[0];
        // The callee's own memory costs 95,000. Copying it would cost as much again.
        vm.assertLe(trial.gasUsed, 100_000, "gas");
        vm.assertEq(runOn(ALLOWANCE + 30_000, bytes.concat(bomb, hit(1))).ran, 1, "ran");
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
        Summary memory s = runOn(tightestGas(payment, 1), payment);
        vm.assertTrue(s.ran == 1 && s.failures.length == 0, "ran");
        vm.assertEq(address(0xfee).balance, 1, "paid");
    }

    function test_ALargeCallThatCannotBeCopiedOnlyStopsThePack() public {
        bytes memory loop = entry(address(hostile), abi.encodeCall(hostile.loop, ()));
        bytes memory pack = bytes.concat(loop, entry(HAS_TARGET, 1_000, address(0xfee), 0, 0, new bytes(120_000)));
        vm.assertEq(runOn(tightestGas(pack, 1), pack).ran, 1, "ran");
    }

    function testFuzz_AnyGasEndsInASummary(uint24 gas, uint16[8] memory allowances, uint8 paid) public {
        bytes memory pack;
        for (uint256 i; i < allowances.length; ++i) {
            uint32 allowance = 1_000 + uint32(allowances[i]);
            pack = bytes.concat(pack, entry(HAS_TARGET | HAS_VALUE, allowance, DELEGATED, paid >> i & 1, 0, ""));
        }
        Summary memory s = runOn(5_000 + gas % 500_000, pack);
        vm.assertEq(s.failures.length, s.ran, "each call that ran failed");
        for (uint256 i; i < s.ran; ++i) {
            assertGiven(s.failures[i], 1_000 + uint256(allowances[i]), paid >> i & 1);
        }
    }

    function test_SimulationReportsEachOutcomeAndItsGas() public {
        bytes memory pack = bytes.concat(
            entry(address(hostile), abi.encodeCall(hostile.burn, 50_000)),
            entry(address(hostile), abi.encodeCall(hostile.fail, "no")),
            entry(address(hostile), abi.encodeCall(hostile.loop, ()))
        );
        LaneAccount.Trial[] memory trials = simulateOn(1_000_000, pack, 5);
        vm.assertEq(trials.length, 3, "trials");
        vm.assertTrue(trials[0].outcome == LaneAccount.Outcome.Succeeded, "first");
        vm.assertTrue(trials[0].gasUsed > 50_000 && trials[0].gasUsed < 55_000, "its gas");
        vm.assertTrue(trials[1].outcome == LaneAccount.Outcome.Reverted, "second");
        vm.assertEq(trials[1].output, reason("no"), "its reason");
        vm.assertTrue(trials[2].outcome == LaneAccount.Outcome.OutOfGas, "third");
        vm.assertEq(simulateOn(1_000_000, pack, 2).length, 2, "no more than asked for");
    }

    function test_SimulationBlamesNoCallForItsOwnLackOfGas() public {
        bytes memory call = entry(HAS_TARGET, 5_000_000, address(hostile), 0, 0, abi.encodeCall(hostile.burn, 300_000));
        LaneAccount.Trial[] memory trials = simulateOn(1_000_000, repeat(call, 5), 5);
        vm.assertEq(trials.length, 3, "trials");
        vm.assertTrue(trials[2].outcome == LaneAccount.Outcome.Succeeded, "the last");
    }

    function test_SimulationAlwaysJudgesTheFirstCall() public {
        bytes memory loop = entry(HAS_TARGET, 5_000_000, address(hostile), 0, 0, abi.encodeCall(hostile.loop, ()));
        LaneAccount.Trial[] memory trials = simulateOn(1_000_000, bytes.concat(loop, hit(1)), 2);
        vm.assertTrue(trials.length == 1 && trials[0].outcome == LaneAccount.Outcome.OutOfGas, "out of gas");
    }

    function test_SimulationKeepsGasForALongReport() public {
        vm.assertEq(reportedOn(50_000_000, 3_000, 3_001, 100_000), 3_000, "the last call burns the gas");
        vm.assertEq(reportedOn(80_000_000, 3_000, 16_000, 0), 3_000, "room for far more trials");
        uint256 reported = reportedOn(10_000_000, 3_000, 3_001, 0);
        vm.assertTrue(reported > 1_000 && reported < 3_000, "gas ends before the calls do");
    }

    function testFuzz_SimulationKeepsGasForItsReport(uint8 calls, uint16 size, uint24 gas) public {
        uint256 reported = reportedOn(200_000 + gas % 1_000_000, calls, uint256(calls) + 1, size);
        vm.assertTrue(reported >= 1 && reported <= uint256(calls) + 1, "a report came back");
    }

    /// Simulates calls with the longest output, then one of `size` bytes that burns all it is given.
    function reportedOn(uint256 gas, uint256 calls, uint256 count, uint256 size) private returns (uint256) {
        bytes memory pack = bytes.concat(
            repeat(entry(address(hostile), abi.encodeCall(hostile.revertBytes, 256)), calls),
            entry(HAS_TARGET, type(uint32).max, DELEGATED, 0, 0, new bytes(size))
        );
        return simulateOn(gas, pack, count).length;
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
        Summary memory s = runOn(tightestGas(pack, before + 1), pack);
        vm.assertEq(s.ran, before + 1, "ran");
        assertGiven(s.failures[before], allowance, value);
    }

    function assertGiven(Failure memory failure, uint256 allowance, uint256 value) private pure {
        uint256 due = allowance + (value == 0 ? 0 : STIPEND);
        uint256 given = abi.decode(failure.output, (uint256));
        vm.assertTrue(given <= due && given + METER_ENTRY >= due, "the whole allowance, and no more");
        vm.assertTrue(failure.outcome == LaneAccount.Outcome.OutOfGas, "logged as used up");
    }

    /// The least gas on which `calls` calls of the pack start. Any attempt that dies fails the test.
    function tightestGas(bytes memory pack, uint256 calls) private returns (uint256 high) {
        high = 30_000_000;
        for (uint256 low = 5_000; low < high;) {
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
        revert(string(abi.encode(runOn(gas, pack).ran)));
    }

    function gasOf(bytes memory pack) private returns (uint256 used) {
        bytes memory call = abi.encodeCall(account.executePack, pack);
        address target = address(account);
        vm.prank(address(ENTRY_POINT));
        used = gasleft();
        (bool ok,) = target.call(call);
        used -= gasleft();
        vm.assertTrue(ok, "ran");
    }
}
