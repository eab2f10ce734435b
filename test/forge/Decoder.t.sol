// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {LaneAccount} from "../../contracts/LaneAccount.sol";
import {vm} from "../../script/Cheats.sol";
import {Base, HAS_DEADLINE, HAS_TARGET, HAS_VALUE} from "./Base.sol";

/// Hashes together all that it is sent, so that a test can tell exactly what was called.
contract Recorder {
    bytes32 public digest;

    receive() external payable {
        record("");
    }

    fallback() external payable {
        record(msg.data);
    }

    function record(bytes memory data) private {
        digest = keccak256(abi.encode(digest, msg.value, data));
    }
}

contract DecoderTest is Base {
    struct Spec {
        uint8 flags;
        bool toSecond;
        uint56 value;
        uint64 deadline;
        bytes data;
    }

    uint256 private constant NOW = 1 << 32;
    uint256 private constant PLENTY = 50_000_000;

    Recorder[2] private recorders;

    function setUp() public override {
        super.setUp();
        recorders = [new Recorder(), new Recorder()];
        vm.warp(NOW);
    }

    function testFuzz_EveryFieldReachesItsCallee(Spec[6] memory specs) public {
        (bytes memory pack,) = encode(specs);
        bytes32[2] memory want;
        uint256 to;
        uint256 expired;
        for (uint256 i; i < specs.length; ++i) {
            Spec memory spec = specs[i];
            if (spec.flags & HAS_TARGET != 0) to = spec.toSecond ? 1 : 0;
            uint256 value = spec.flags & HAS_VALUE != 0 ? spec.value : 0;
            if (spec.flags & HAS_DEADLINE != 0 && spec.deadline < NOW) ++expired;
            else want[to] = keccak256(abi.encode(want[to], value, spec.data));
        }
        Summary memory s = runOn(PLENTY, pack);
        vm.assertEq(s.ran, specs.length, "ran");
        vm.assertEq(s.failures.length, expired, "failures");
        vm.assertEq(abi.encode(recorders[0].digest(), recorders[1].digest()), abi.encode(want), "calls received");
    }

    function testFuzz_ATruncatedPackRevertsWhole(Spec[6] memory specs, uint256 cut) public {
        (bytes memory pack, uint256[7] memory starts) = encode(specs);
        cut %= pack.length;
        assembly ("memory-safe") {
            mstore(pack, cut)
        }
        uint256 whole;
        while (starts[whole + 1] <= cut) ++whole;
        if (starts[whole] == cut) vm.assertEq(runOn(PLENTY, pack).ran, whole, "a cut between entries");
        else expectMalformed(pack, starts[whole]);
    }

    /// The bytes that the length claims are there in the calldata, but outside the pack.
    function testFuzz_ALengthCannotReachPastThePack(uint24 length) public {
        length = length == 0 ? type(uint24).max : length;
        bytes memory pack = bytes.concat(hit(1), abi.encodePacked(uint8(0), ALLOWANCE, length));
        vm.prank(address(ENTRY_POINT));
        (bool ok, bytes memory output) =
            address(account).call(bytes.concat(abi.encodeCall(account.executePack, pack), new bytes(1024)));
        vm.assertTrue(!ok, "reverted");
        vm.assertEq(output, malformed(hit(1).length), "error");
    }

    function testFuzz_TrailingBytesRevertThePack(bytes7 tail, uint8 size) public {
        bytes memory pack = bytes.concat(hit(1), tail);
        uint256 drop = size % 7;
        assembly ("memory-safe") {
            mstore(pack, sub(mload(pack), drop))
        }
        expectMalformed(pack, hit(1).length);
    }

    function test_EveryUnknownFlagIsRefused() public {
        for (uint256 flags = 0x10; flags <= 0xff; ++flags) {
            bytes memory unknown = entry(uint8(flags), ALLOWANCE, address(counter), 0, 0, "");
            expectMalformed(bytes.concat(hit(1), unknown), hit(1).length);
        }
    }

    function test_TheFirstEntryNeedsATarget() public {
        expectMalformed(entry(HAS_VALUE, ALLOWANCE, address(0), 1, 0, ""), 0);
    }

    function test_TheLargestValueArrivesWhole() public {
        vm.deal(address(account), type(uint128).max);
        runOn(PLENTY, entry(HAS_TARGET | HAS_VALUE, ALLOWANCE, address(recorders[0]), type(uint128).max, 0, ""));
        vm.assertEq(address(recorders[0]).balance, type(uint128).max, "received");
    }

    function testFuzz_NoiseEndsInASummaryOrANamedError(bytes memory noise) public {
        bytes memory pack = bytes.concat(hit(1), noise);
        vm.recordLogs();
        vm.prank(address(ENTRY_POINT));
        try account.executePack{gas: PLENTY}(pack) {
            vm.assertGe(summary().ran, 1, "ran");
        } catch (bytes memory output) {
            vm.assertTrue(bytes4(output) == LaneAccount.MalformedPack.selector, "error");
        }
    }

    /// Makes the specs valid, and returns their pack and where each entry starts.
    function encode(Spec[6] memory specs) private view returns (bytes memory pack, uint256[7] memory starts) {
        specs[0].flags |= HAS_TARGET;
        for (uint256 i; i < specs.length; ++i) {
            Spec memory spec = specs[i];
            spec.flags &= 0x0f;
            // The recorder must not answer the call itself.
            if (bytes4(spec.data) == recorders[0].digest.selector) spec.data = "";
            address target = address(recorders[spec.toSecond ? 1 : 0]);
            pack = bytes.concat(pack, entry(spec.flags, ALLOWANCE, target, spec.value, spec.deadline, spec.data));
            starts[i + 1] = pack.length;
        }
    }

    function expectMalformed(bytes memory pack, uint256 offset) private {
        bytes[3] memory calls = [
            abi.encodeCall(account.executePack, pack),
            abi.encodeCall(account.executeAtomic, pack),
            abi.encodeCall(account.simulatePack, (pack, 7))
        ];
        // No deadline has passed, so an atomic list gets as far as the fault.
        vm.warp(0);
        for (uint256 i; i < calls.length; ++i) {
            vm.prank(address(ENTRY_POINT));
            (bool ok, bytes memory output) = address(account).call(calls[i]);
            vm.assertTrue(!ok, "reverted");
            vm.assertEq(output, malformed(offset), "error");
        }
    }

    function malformed(uint256 offset) private pure returns (bytes memory) {
        return abi.encodeWithSelector(LaneAccount.MalformedPack.selector, offset);
    }
}
