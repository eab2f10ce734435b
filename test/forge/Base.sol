// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IEntryPoint} from "@account-abstraction/contracts/interfaces/IEntryPoint.sol";
import {PackedUserOperation} from "@account-abstraction/contracts/interfaces/PackedUserOperation.sol";

import {MockPerpVenue} from "../../contracts/MockPerpVenue.sol";
import {Vm, vm} from "../../script/Cheats.sol";
import {Hostile} from "../fixtures/Hostile.sol";
import {Counter} from "../fixtures/Targets.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// A funded EOA, delegated to LaneAccount, on a chain with the published EntryPoint v0.8 bytecode.
abstract contract Base {
    struct Failure {
        uint256 position;
        Outcome outcome;
        bytes output;
    }

    /// What the account logged for one pack.
    struct Summary {
        uint256 ran;
        Failure[] failures;
    }

    /// One record of a simulation's report.
    struct Trial {
        Outcome outcome;
        bool isUnchecked;
        uint256 gasUsed;
        uint256 allowance;
        uint256 ample;
        bytes output;
    }

    IEntryPoint internal constant ENTRY_POINT = IEntryPoint(0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108);
    address private constant CREATE2_DEPLOYER = 0x4e59b44847b379578588920cA78FbF26c0B4956C;
    bytes32 private constant ENTRY_POINT_SALT = 0x0a59dbff790c23c976a548690c27297883cc66b4c67024f9117b0238995e35e9;
    uint256 internal constant KEY = 0xa11ce;
    address payable internal constant RELAYER = payable(address(0xbeef));
    address internal constant PAYEE = address(0xfee);
    uint256 internal constant PLENTY = 50_000_000;
    /// The size of a record without its output.
    uint256 internal constant RECORD_SIZE = 16;

    address internal implementation;
    IAccount internal account;
    MockPerpVenue internal venue;
    Counter internal counter;
    Hostile internal hostile;

    function setUp() public virtual {
        // The contracts are compiled for Cancun, but delegation needs a Prague chain.
        vm.setEvmVersion("prague");
        deployEntryPoint();
        implementation = vm.deployCode("LaneAccount.sol:LaneAccount");
        venue = new MockPerpVenue(100e18);
        counter = new Counter();
        hostile = new Hostile();
        account = IAccount(vm.addr(KEY));
        delegate(address(account), implementation);
        vm.deal(address(account), 100 ether);
    }

    function deployEntryPoint() private {
        string memory artifact =
            vm.readFile("lib/node_modules/@account-abstraction/contracts/artifacts/EntryPoint.json");
        (bool ok,) = CREATE2_DEPLOYER.call(bytes.concat(ENTRY_POINT_SALT, vm.parseJsonBytes(artifact, ".bytecode")));
        vm.assertTrue(ok && address(ENTRY_POINT).code.length > 0, "the EntryPoint is deployed");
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

    /// The call data of a pack of these entries.
    function packCall(bytes memory entries) internal pure returns (bytes memory) {
        return abi.encodeCall(IAccount.runPack, packOf(entries));
    }

    /// Sends a pack of these entries as the first operation of lane 1.
    function land(bytes memory entries) internal returns (Summary memory) {
        vm.recordLogs();
        send(operation(1, 0, packCall(entries)));
        return summary(vm.getRecordedLogs());
    }

    /// Runs a whole pack on exactly `gas`, as the EntryPoint would.
    function logsOf(uint256 gas, bytes memory pack) internal returns (Vm.Log[] memory) {
        vm.recordLogs();
        vm.prank(address(ENTRY_POINT));
        account.runPack{gas: gas}(pack);
        return vm.getRecordedLogs();
    }

    function runOn(uint256 gas, bytes memory entries) internal returns (Summary memory) {
        return summary(logsOf(gas, packOf(entries)));
    }

    /// Insists that the account reverts the EntryPoint's call with exactly this error.
    function assertReverts(bytes memory call, bytes memory want) internal {
        vm.prank(address(ENTRY_POINT));
        (bool ok, bytes memory output) = address(account).call(call);
        vm.assertTrue(!ok, "reverted");
        vm.assertEq(output, want, "error");
    }

    function assertLogged(Vm.Log memory log, bytes32 topic, bytes memory data) internal view {
        vm.assertTrue(log.emitter == address(account), "the account's log");
        vm.assertEq(abi.encodePacked(log.topics), abi.encode(topic), "topics");
        vm.assertEq(log.data, data, "the log's data");
    }

    function usualTerms() internal pure returns (IAccount.Terms memory terms) {
        (terms.ample, terms.harmlessExcess, terms.reportSize) = (2_000_000, 64_000, 8_192);
    }

    function simulateOn(uint256 gas, bytes memory entries) internal returns (Trial[] memory) {
        return simulateOn(gas, entries, usualTerms());
    }

    function simulateOn(uint256 gas, bytes memory entries, IAccount.Terms memory terms)
        internal
        returns (Trial[] memory trials)
    {
        vm.prank(address(ENTRY_POINT));
        bytes memory report = account.simulatePack{gas: gas}(packOf(entries), terms);
        vm.assertLe(report.length, terms.reportSize, "the report's size");
        uint256 count;
        for (uint256 offset; offset < report.length; ++count) {
            offset += RECORD_SIZE + uint16(bytes2(slice(report, offset + RECORD_SIZE - 2, 2)));
        }
        trials = new Trial[](count);
        for ((uint256 i, uint256 offset) = (0, 0); i < count; ++i) {
            trials[i] = readRecord(report, offset);
            offset += RECORD_SIZE + trials[i].output.length;
        }
    }

    function readRecord(bytes memory report, uint256 offset) private pure returns (Trial memory trial) {
        uint128 head = uint128(bytes16(slice(report, offset, RECORD_SIZE)));
        (trial.outcome, trial.isUnchecked) = (Outcome(head >> 120), uint8(head >> 112) == 1);
        (trial.gasUsed, trial.allowance, trial.ample) = (uint32(head >> 80), uint32(head >> 48), uint32(head >> 16));
        trial.output = slice(report, offset + RECORD_SIZE, uint16(head));
    }

    /// Lands `bad` between two good calls, and insists that it alone fails, in the way given.
    function assertFailsAlone(bytes memory bad, Outcome outcome, bytes memory output) internal {
        Summary memory s = land(bytes.concat(hit(1), bad, hit(2)));
        vm.assertEq(s.ran, 3, "ran");
        vm.assertEq(s.failures.length, 1, "failures");
        vm.assertEq(s.failures[0].position, 1, "position");
        vm.assertEq(uint8(s.failures[0].outcome), uint8(outcome), "outcome");
        vm.assertEq(s.failures[0].output, output, "output");
        vm.assertTrue(counter.hits(1) == 1 && counter.hits(2) == 1 && counter.total() == 2, "only the neighbours ran");
    }

    function assertAllSucceed(bytes memory entries, uint256 calls) internal {
        Summary memory s = land(entries);
        vm.assertEq(s.ran, calls, "ran");
        vm.assertEq(s.failures.length, 0, "failures");
    }

    /// Insists that the account's last log, alone, sums up its others, which are failures or markers.
    function summary(Vm.Log[] memory logs) internal view returns (Summary memory s) {
        uint256 end = logs.length;
        while (end > 0 && logs[end - 1].emitter != address(account)) --end;
        vm.assertTrue(end > 0 && logs[end - 1].topics[0] == IAccount.PackExecuted.selector, "ends with a summary");
        uint256 failed;
        (s.ran, failed) = abi.decode(logs[end - 1].data, (uint256, uint256));
        s.failures = new Failure[](failed);
        uint256 found;
        for (uint256 i; i < end - 1; ++i) {
            if (logs[i].emitter != address(account) || isMarker(logs[i])) continue;
            vm.assertTrue(logs[i].topics[0] == IAccount.CallFailed.selector, "a failure log");
            Failure memory f = s.failures[found++];
            (f.position, f.outcome, f.output) = abi.decode(logs[i].data, (uint256, Outcome, bytes));
        }
        vm.assertEq(found, failed, "one log for each failure");
    }

    function isMarker(Vm.Log memory log) private pure returns (bool) {
        return log.topics[0] == IAccount.CallStarted.selector || log.topics[0] == IAccount.CallEnded.selector;
    }

    function hit(uint256 id) internal view returns (bytes memory) {
        return entry(address(counter), abi.encodeCall(counter.hit, id));
    }

    function atomic(bytes memory steps) internal view returns (bytes memory) {
        return entry(address(account), abi.encodeCall(account.executeAtomic, steps));
    }

    function attack(bytes memory data) internal view returns (bytes memory) {
        return entry(address(hostile), data);
    }

    function malformed(uint256 offset) internal pure returns (bytes memory) {
        return abi.encodeWithSelector(IAccount.MalformedPack.selector, offset);
    }

    function stepFailed(uint256 position, Outcome outcome, bytes memory output) internal pure returns (bytes memory) {
        return abi.encodeWithSelector(IAccount.StepFailed.selector, position, outcome, output);
    }

    function reason(string memory text) internal pure returns (bytes memory) {
        return abi.encodeWithSignature("Error(string)", text);
    }
}
