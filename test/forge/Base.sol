// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IEntryPoint} from "@account-abstraction/contracts/interfaces/IEntryPoint.sol";
import {PackedUserOperation} from "@account-abstraction/contracts/interfaces/PackedUserOperation.sol";

import {LaneAccount} from "../../contracts/LaneAccount.sol";
import {MockPerpVenue} from "../../contracts/MockPerpVenue.sol";
import {Vm, vm} from "../../script/Cheats.sol";
import {Deploy} from "../../script/Deploy.s.sol";
import {Hostile} from "../fixtures/Hostile.sol";
import {Counter} from "../fixtures/Targets.sol";

uint8 constant HAS_TARGET = 0x01;
uint8 constant HAS_VALUE = 0x02;
uint8 constant HAS_DEADLINE = 0x04;
uint8 constant NEEDS_TRUE = 0x08;

/// A funded EOA, delegated to LaneAccount, on a chain with the published EntryPoint v0.8 bytecode.
abstract contract Base {
    struct Failure {
        uint256 position;
        LaneAccount.Outcome outcome;
        bytes output;
    }

    /// What the account logged for one pack.
    struct Summary {
        uint256 ran;
        Failure[] failures;
    }

    IEntryPoint internal constant ENTRY_POINT = IEntryPoint(0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108);
    uint256 internal constant KEY = 0xa11ce;
    address payable internal constant RELAYER = payable(address(0xbeef));
    uint32 internal constant ALLOWANCE = 150_000;

    address internal implementation;
    LaneAccount internal account;
    MockPerpVenue internal venue;
    Counter internal counter;
    Hostile internal hostile;

    function setUp() public virtual {
        // The contracts are compiled for Cancun, but delegation needs a Prague chain.
        vm.setEvmVersion("prague");
        (, address laneAccount, address mockVenue) = new Deploy().run();
        (implementation, venue) = (laneAccount, MockPerpVenue(mockVenue));
        counter = new Counter();
        hostile = new Hostile();
        account = LaneAccount(payable(vm.addr(KEY)));
        delegate(address(account), implementation);
        vm.deal(address(account), 100 ether);
    }

    function delegate(address eoa, address code) internal {
        vm.etch(eoa, abi.encodePacked(hex"ef0100", code));
    }

    function operation(uint192 lane, uint64 sequence, bytes memory callData)
        internal
        view
        returns (PackedUserOperation memory op)
    {
        op.sender = address(account);
        op.nonce = uint256(lane) << 64 | sequence;
        op.initCode = abi.encodePacked(bytes20(hex"7702"));
        op.callData = callData;
        op.accountGasLimits = bytes32(uint256(150_000) << 128 | 2_000_000);
        op.gasFees = bytes32(uint256(1 gwei) << 128 | 1 gwei);
        sign(op, KEY);
    }

    function sign(PackedUserOperation memory op, uint256 key) internal view {
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, ENTRY_POINT.getUserOpHash(op));
        op.signature = abi.encodePacked(r, s, v);
    }

    function one(PackedUserOperation memory op) internal pure returns (PackedUserOperation[] memory bundle) {
        bundle = new PackedUserOperation[](1);
        bundle[0] = op;
    }

    function send(PackedUserOperation memory op) internal {
        ENTRY_POINT.handleOps(one(op), RELAYER);
    }

    /// Sends a pack as the first operation of lane 1.
    function land(bytes memory pack) internal returns (Summary memory) {
        vm.recordLogs();
        send(operation(1, 0, abi.encodeCall(account.executePack, pack)));
        return summary();
    }

    /// Runs a pack on exactly `gas`, as the EntryPoint would.
    function runOn(uint256 gas, bytes memory pack) internal returns (Summary memory) {
        vm.recordLogs();
        vm.prank(address(ENTRY_POINT));
        account.executePack{gas: gas}(pack);
        return summary();
    }

    function simulateOn(uint256 gas, bytes memory pack, uint256 count) internal returns (LaneAccount.Trial[] memory) {
        vm.prank(address(ENTRY_POINT));
        return account.simulatePack{gas: gas}(pack, count);
    }

    /// Lands `bad` between two good calls, and insists that it alone fails, in the way given.
    function assertFailsAlone(bytes memory bad, LaneAccount.Outcome outcome, bytes memory output) internal {
        Summary memory s = land(bytes.concat(hit(1), bad, hit(2)));
        vm.assertEq(s.ran, 3, "ran");
        vm.assertEq(s.failures.length, 1, "failures");
        vm.assertEq(s.failures[0].position, 1, "position");
        vm.assertEq(uint8(s.failures[0].outcome), uint8(outcome), "outcome");
        vm.assertEq(s.failures[0].output, output, "output");
        vm.assertTrue(counter.hits(1) == 1 && counter.hits(2) == 1 && counter.total() == 2, "only the neighbours ran");
    }

    function assertAllSucceed(bytes memory pack, uint256 calls) internal {
        Summary memory s = land(pack);
        vm.assertEq(s.ran, calls, "ran");
        vm.assertEq(s.failures.length, 0, "failures");
    }

    /// Reads the recorded logs, and insists that the account's last one, alone, sums up the others.
    function summary() internal returns (Summary memory s) {
        Vm.Log[] memory logs = vm.getRecordedLogs();
        uint256 own;
        for (uint256 i; i < logs.length; ++i) {
            if (logs[i].emitter == address(account)) logs[own++] = logs[i];
        }
        vm.assertTrue(own > 0 && logs[own - 1].topics[0] == LaneAccount.PackExecuted.selector, "ends with a summary");
        uint256 failed;
        (s.ran, failed) = abi.decode(logs[own - 1].data, (uint256, uint256));
        vm.assertEq(failed, own - 1, "one log for each failure");
        s.failures = new Failure[](failed);
        for (uint256 i; i < failed; ++i) {
            vm.assertTrue(logs[i].topics[0] == LaneAccount.CallFailed.selector, "a failure log");
            Failure memory f = s.failures[i];
            (f.position, f.outcome, f.output) = abi.decode(logs[i].data, (uint256, LaneAccount.Outcome, bytes));
        }
    }

    function entry(uint8 flags, uint32 allowance, address target, uint128 value, uint64 deadline, bytes memory data)
        internal
        pure
        returns (bytes memory out)
    {
        out = abi.encodePacked(flags, allowance, uint24(data.length));
        if (flags & HAS_TARGET != 0) out = abi.encodePacked(out, target);
        if (flags & HAS_VALUE != 0) out = abi.encodePacked(out, value);
        if (flags & HAS_DEADLINE != 0) out = abi.encodePacked(out, deadline);
        return bytes.concat(out, data);
    }

    function entry(address target, bytes memory data) internal pure returns (bytes memory) {
        return entry(HAS_TARGET, ALLOWANCE, target, 0, 0, data);
    }

    function hit(uint256 id) internal view returns (bytes memory) {
        return entry(address(counter), abi.encodeCall(counter.hit, id));
    }

    function atomic(bytes memory steps) internal view returns (bytes memory) {
        return entry(address(account), abi.encodeCall(account.executeAtomic, steps));
    }

    function repeat(bytes memory part, uint256 times) internal pure returns (bytes memory out) {
        if (times == 0) return out;
        out = repeat(part, times / 2);
        return bytes.concat(out, out, times % 2 == 1 ? part : bytes(""));
    }

    function reason(string memory text) internal pure returns (bytes memory) {
        return abi.encodeWithSignature("Error(string)", text);
    }
}
