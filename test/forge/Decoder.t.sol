// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {vm} from "../../script/Cheats.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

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
        pack = slice(pack, 0, cut);
        uint256 whole;
        while (starts[whole + 1] <= cut) ++whole;
        if (starts[whole] == cut) vm.assertEq(runOn(PLENTY, pack).ran, whole, "a cut between entries");
        else expectMalformed(pack, starts[whole]);
    }

    /// The bytes that the length claims are there in the calldata, but outside the pack.
    function testFuzz_ALengthCannotReachPastThePack(uint24 length) public {
        length = length == 0 ? type(uint24).max : length;
        bytes memory pack = bytes.concat(hit(1), abi.encodePacked(uint8(0), ALLOWANCE, length));
        assertReverts(bytes.concat(packCall(pack), new bytes(1024)), malformed(HEADER_SIZE + hit(1).length));
    }

    function testFuzz_TrailingBytesRevertThePack(bytes7 tail, uint8 size) public {
        expectMalformed(bytes.concat(hit(1), slice(bytes.concat(tail), 0, 1 + size % 7)), hit(1).length);
    }

    function test_AListRefusesEveryStepThatIsARunOrLoggedOrWatched() public {
        for (uint256 flags; flags <= 0xff; ++flags) {
            if (flags & (RUN | LOGGED | WATCH_GAS) == 0) continue;
            bytes memory steps = bytes.concat(hit(1), entry(uint8(flags), ALLOWANCE, address(counter), 0, 0, ""));
            assertReverts(abi.encodeCall(account.executeAtomic, steps), malformed(hit(1).length));
        }
    }

    function test_ASimulationTakesNoRun() public {
        bytes memory call = abi.encodeCall(account.simulatePack, (packOf(asRun(validRun())), usualTerms()));
        assertReverts(call, malformed(HEADER_SIZE));
    }

    function test_TheZeroAddressIsNotInherited() public {
        bytes memory first = entry(address(0), "");
        expectMalformed(bytes.concat(first, entry(0, ALLOWANCE, address(0), 0, 0, "")), first.length);
    }

    function test_EveryUnknownHeaderFlagIsRefused() public {
        bytes memory pack = packOf(repeat(hit(1), 2));
        for (uint256 flags = 2; flags <= 0xff; ++flags) {
            pack[0] = bytes1(uint8(flags));
            expectMalformedHeader(pack);
        }
    }

    function testFuzz_ATruncatedHeaderIsRefused(Header memory header, uint256 cut) public {
        bytes memory pack = packOf(header, "");
        expectMalformedHeader(slice(pack, 0, cut % pack.length));
        expectMalformedHeader(slice(pack, 0, pack.length - 1));
    }

    /// The notes begin with a valid entry, which must not run.
    function testFuzz_NotesAreSkipped(bytes memory notes, uint8 kilobytes, bool claims) public {
        Header memory header = usualHeader();
        (header.claims, header.notes) = (claims, bytes.concat(hit(9), notes, new bytes(uint256(kilobytes) * 1024)));
        logsOf(PLENTY, packOf(header, hit(1)));
        vm.prank(address(ENTRY_POINT));
        account.simulatePack(packOf(header, hit(2)), usualTerms());
        vm.assertTrue(counter.hits(1) == 1 && counter.hits(2) == 1 && counter.total() == 2, "only the entries ran");
    }

    function test_ARunTakesNoDeadlineMarkersOrCodeCheck() public {
        uint8[3] memory refused = [HAS_DEADLINE, LOGGED, NEEDS_CODE];
        for (uint256 i; i < refused.length; ++i) {
            Run memory run = validRun();
            run.flags |= refused[i];
            expectMalformedRun(run, asRun(run));
        }
    }

    function test_ARunsRowsCannotBeEmpty() public {
        Run memory run = validRun();
        (run.first.length, run.second.length, run.rows) = (0, 0, new bytes[](2));
        expectMalformedRun(run, asRun(run));
    }

    function testFuzz_ARangeMustLieInItsTemplate(uint24 offset, uint8 length, bool isSecond) public {
        Run memory run = validRun();
        uint256 size = 64 + run.data.length;
        Range memory range = isSecond ? run.second : run.first;
        range.length = uint24(length % (size + 1));
        run.rows[0] = run.rows[1] = new bytes(run.first.length + run.second.length);

        range.offset = uint24(size - range.length);
        vm.assertEq(runOn(PLENTY, asRun(run)).ran, 2, "a range that ends with the template");
        ++range.offset;
        expectMalformedRun(run, asRun(run));
        if (offset > range.offset) range.offset = offset;
        expectMalformedRun(run, asRun(run));
    }

    function test_ARunCutAnywhereAfterItsTemplateIsRefused() public {
        Run memory run = validRun();
        bytes memory whole = asRun(run);
        for (uint256 cut = templateEntry(run).length; cut < whole.length; ++cut) {
            expectMalformedRun(run, slice(whole, 0, cut));
        }
    }

    function test_TheLargestRowCountAndWidthDoNotWrapAround() public {
        Run memory run = validRun();
        expectMalformedRun(run, bytes.concat(templateEntry(run), repeat(hex"ff", 15)));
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
        try account.runPack{gas: PLENTY}(packOf(pack)) {
            vm.assertGe(summary(vm.getRecordedLogs()).ran, 1, "ran");
        } catch (bytes memory output) {
            vm.assertTrue(bytes4(output) == IAccount.MalformedPack.selector, "error");
        }
    }

    /// Makes the specs valid, and returns their pack and where each entry starts.
    function encode(Spec[6] memory specs) private view returns (bytes memory pack, uint256[7] memory starts) {
        specs[0].flags |= HAS_TARGET;
        for (uint256 i; i < specs.length; ++i) {
            Spec memory spec = specs[i];
            spec.flags &= HAS_TARGET | HAS_VALUE | HAS_DEADLINE | NEEDS_TRUE | NEEDS_CODE;
            // The recorder must not answer the call itself.
            if (bytes4(spec.data) == recorders[0].digest.selector) spec.data = "";
            pack = bytes.concat(pack, entryOf(spec));
            starts[i + 1] = pack.length;
        }
    }

    function entryOf(Spec memory spec) private view returns (bytes memory) {
        address target = address(recorders[spec.toSecond ? 1 : 0]);
        return entry(spec.flags, ALLOWANCE, target, spec.value, spec.deadline, spec.data);
    }

    function validRun() private view returns (Run memory run) {
        run = Run(
            HAS_TARGET, ALLOWANCE, address(recorders[0]), 0, "template", Range(64, 2), Range(69, 3), new bytes[](2)
        );
        (run.rows[0], run.rows[1]) = ("first", "other");
    }

    function expectMalformed(bytes memory entries, uint256 offset) private {
        // No deadline has passed, so an atomic list gets as far as the fault.
        vm.warp(0);
        assertReverts(packCall(entries), malformed(HEADER_SIZE + offset));
        assertReverts(abi.encodeCall(account.executeAtomic, entries), malformed(offset));
        bytes memory simulation = abi.encodeCall(account.simulatePack, (packOf(entries), usualTerms()));
        assertReverts(simulation, malformed(HEADER_SIZE + offset));
    }

    function expectMalformedHeader(bytes memory pack) private {
        assertReverts(abi.encodeCall(account.runPack, pack), malformed(0));
        assertReverts(abi.encodeCall(account.simulatePack, (pack, usualTerms())), malformed(0));
    }

    /// The error names the place where the row count starts.
    function expectMalformedRun(Run memory run, bytes memory encoded) private {
        uint256 offset = HEADER_SIZE + hit(1).length + templateEntry(run).length;
        assertReverts(packCall(bytes.concat(hit(1), encoded)), malformed(offset));
    }
}
