// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {TestToken} from "../../contracts/TestToken.sol";
import {Vm, vm} from "../../script/Cheats.sol";
import {TestERC1155, TestERC721} from "../fixtures/Tokens.sol";
import {Base} from "./Base.sol";
import {Answer, Callee, calleeAt} from "./Callee.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// A run does exactly what the same calls do as plain entries. This holds the two loops of `Calls.runRows`
/// to `asEntries`, which is plain Solidity.
contract RunsTest is Base {
    /// All that a pack did.
    struct Observation {
        Summary summary;
        Vm.Log[] logs;
        bytes state;
    }

    /// The fuzzer's choices for a run with any layout.
    struct Shape {
        uint256 seed;
        uint8 rows;
        uint8 dataLength;
        bool needsTrue;
        bool hasValue;
        bool watchesGas;
        /// Only the data changes, and it must return true. The account has a loop of its own for such runs.
        bool oneToken;
    }

    /// The fuzzer's choices for one payout.
    struct Payout {
        uint8 payee;
        uint8 id;
        uint8 amount;
    }

    error Observed(Observation observation);

    /// One callee for each answer, and an address without code.
    uint256 private constant TARGETS = uint256(Answer.Mixed) + 2;
    /// Enough to count an account's first pack and log its summary.
    uint256 private constant LEAST_GAS = 28_000;
    /// The account cannot pay every payout of a long run.
    uint256 private constant FUNDS = 500;
    uint256 private constant IDS = 4;
    address private constant OWNER = address(0x0123);

    TestToken private token;
    TestERC721 private nft;
    TestERC1155 private multi;
    /// Two new accounts, a contract that accepts anything, one that accepts nothing, and the zero address.
    address[5] private payees;

    function setUp() public override {
        super.setUp();
        for (uint256 i; i < TARGETS - 1; ++i) {
            vm.etch(calleeAt(i), type(Callee).runtimeCode);
        }
        payees = [PAYEE, address(type(uint160).max), implementation, address(counter), address(0)];
        (token, nft, multi) = (new TestToken(6), new TestERC721(), new TestERC1155());
        vm.deal(address(account), FUNDS);
        token.mint(address(account), FUNDS);
        token.mint(OWNER, 2 * FUNDS);
        vm.prank(OWNER);
        token.approve(address(account), FUNDS);
        for (uint256 id; id < IDS; ++id) {
            nft.mint(address(account), id);
            multi.mint(address(account), id, FUNDS / 2);
        }
    }

    /// forge-config: default.fuzz.runs = 1024
    function testFuzz_AnyRunIsItsCalls(Shape memory shape) public {
        assertIsItsCalls(anyRun(shape));
    }

    function testFuzz_ShortOfGasEitherFormRunsAPrefix(Shape memory shape, uint256 gasSeed) public {
        Run memory run = anyRun(shape);
        bytes[] memory entries = asEntries(run);
        uint256 gas = LEAST_GAS + draw(gasSeed, "gas") % (2 * run.allowance + 150_000);
        assertRunsAPrefix(gas, asRun(run), entries);
        assertRunsAPrefix(gas, join(entries, entries.length), entries);
    }

    /// Positions count on through runs, and no run leaves anything in memory that the next entry would see.
    function testFuzz_RunsAndEntriesMix(Shape[3] memory shapes) public {
        bytes memory mixed;
        bytes memory plain;
        for (uint256 i; i < shapes.length; ++i) {
            Run memory run = anyRun(shapes[i]);
            bytes memory between = entry(NEEDS_TRUE, calleeAt(uint256(Answer.Mixed)), run.data);
            mixed = bytes.concat(mixed, asRun(run), between);
            plain = bytes.concat(plain, join(asEntries(run), run.rows.length), between);
        }
        assertSame(observe(PLENTY, mixed), observe(PLENTY, plain));
    }

    function testFuzz_TheNextEntryInheritsTheTemplatesTargetAndNoValue(Shape memory shape) public {
        Run memory run = anyRun(shape);
        bytes memory inheriting = bytes.concat(asRun(run), entry(0, ALLOWANCE, address(0), 0, 0, "next"));
        bytes memory plain = bytes.concat(join(asEntries(run), run.rows.length), entry(run.target, "next"));
        assertSame(observe(PLENTY, inheriting), observe(PLENTY, plain));
    }

    function testFuzz_ARunInheritsATargetAndNoValue(Shape memory shape) public {
        Run memory run = anyRun(shape);
        bytes memory first = entry(HAS_TARGET | HAS_VALUE, ALLOWANCE, run.target, 1, 0, "first");
        bytes memory plain = bytes.concat(first, join(asEntries(run), run.rows.length));
        run.flags &= ~HAS_TARGET;
        assertSame(observe(PLENTY, bytes.concat(first, asRun(run))), observe(PLENTY, plain));
    }

    /// Two forms could agree on a wrong outcome, so each answer's is spelled out.
    function test_EachAnswerHasItsOutcome() public {
        uint8[4] memory checks = [0, NEEDS_TRUE, WATCH_GAS, NEEDS_TRUE | WATCH_GAS];
        for (uint256 i; i < TARGETS; ++i) {
            if (i == uint256(Answer.Mixed)) continue;
            for (uint256 j; j < checks.length; ++j) {
                // The first row goes to a callee that returns true, which must not count for the second.
                Run memory run = Run(
                    HAS_TARGET | checks[j], ALLOWANCE, calleeAt(i), 0, "?", Range(31, 1), Range(0, 0), new bytes[](2)
                );
                (run.rows[0], run.rows[1]) = (abi.encodePacked(Answer.True), abi.encodePacked(uint8(i)));
                assertFirstFailure(run, outcomeOf(i, checks[j]));
                run.first.offset = 64;
                assertFirstFailure(run, outcomeOf(i, checks[j]));
            }
        }
    }

    function testFuzz_ERC20Transfers(Payout[6] memory payouts) public {
        Run memory run = payoutRun(NEEDS_TRUE, address(token), abi.encodeCall(token.transfer, (address(0), 0)));
        (run.first, run.second) = (argument(0, 20), argument(1, 1));
        bytes[] memory calls = new bytes[](payouts.length);
        for (uint256 i; i < payouts.length; ++i) {
            run.rows[i] = abi.encodePacked(payee(payouts[i]), payouts[i].amount);
            calls[i] = abi.encodeCall(token.transfer, (payee(payouts[i]), payouts[i].amount));
        }
        assertMakesCalls(run, calls);
    }

    function testFuzz_ERC20TransfersFromAnOwner(Payout[6] memory payouts) public {
        Run memory run = payoutRun(NEEDS_TRUE, address(token), abi.encodeCall(token.transferFrom, (OWNER, PAYEE, 0)));
        (run.first, run.second) = (argument(1, 20), argument(2, 32));
        bytes[] memory calls = new bytes[](payouts.length);
        for (uint256 i; i < payouts.length; ++i) {
            run.rows[i] = abi.encodePacked(payee(payouts[i]), uint256(payouts[i].amount));
            calls[i] = abi.encodeCall(token.transferFrom, (OWNER, payee(payouts[i]), payouts[i].amount));
        }
        assertMakesCalls(run, calls);
    }

    function testFuzz_ERC721Transfers(Payout[6] memory payouts) public {
        Run memory run = payoutRun(0, address(nft), nftTransfer(address(0), 0));
        (run.first, run.second) = (argument(1, 20), argument(2, 1));
        bytes[] memory calls = new bytes[](payouts.length);
        for (uint256 i; i < payouts.length; ++i) {
            run.rows[i] = abi.encodePacked(payee(payouts[i]), uint8(payouts[i].id % IDS));
            calls[i] = nftTransfer(payee(payouts[i]), payouts[i].id % IDS);
        }
        assertMakesCalls(run, calls);
    }

    /// The second range runs from the last byte of the id to the end of the amount.
    function testFuzz_ERC1155Transfers(Payout[6] memory payouts) public {
        Run memory run = payoutRun(0, address(multi), multiTransfer(address(0), 0, 0));
        (run.first, run.second) = (argument(1, 20), argument(3, 33));
        bytes[] memory calls = new bytes[](payouts.length);
        for (uint256 i; i < payouts.length; ++i) {
            Payout memory payout = payouts[i];
            run.rows[i] = abi.encodePacked(payee(payout), uint8(payout.id % IDS), uint256(payout.amount));
            calls[i] = multiTransfer(payee(payout), payout.id % IDS, payout.amount);
        }
        assertMakesCalls(run, calls);
    }

    function testFuzz_Coins(Payout[6] memory payouts) public {
        Run memory run = payoutRun(0, address(0), "");
        (run.first, run.second) = (Range(12, 20), Range(63, 1));
        bytes memory plain;
        for (uint256 i; i < payouts.length; ++i) {
            (address to, uint8 amount) = (payee(payouts[i]), payouts[i].amount);
            run.rows[i] = abi.encodePacked(to, amount);
            plain = bytes.concat(plain, entry(HAS_TARGET | HAS_VALUE, ALLOWANCE, to, amount, 0, ""));
        }
        assertSame(observe(PLENTY, asRun(run)), observe(PLENTY, plain));
    }

    /// A row can name more coins than a plain entry has room for.
    function test_ARowsValueIsAWholeWord() public {
        Run memory run = Run(HAS_TARGET, ALLOWANCE, PAYEE, 0, "", Range(32, 32), Range(0, 0), new bytes[](2));
        (run.rows[0], run.rows[1]) = (abi.encode(1 << 255 | 1), abi.encode(7));
        Summary memory s = runOn(PLENTY, asRun(run));
        bytes memory short = abi.encodeWithSelector(IAccount.InsufficientBalance.selector, FUNDS, 1 << 255 | 1);
        vm.assertEq(abi.encode(s.failures[0]), abi.encode(Failure(0, Outcome.Reverted, short)), "failure");
        vm.assertEq(PAYEE.balance, 7, "paid");
    }

    /// Reverts with what it saw, so that every form of a pack starts from the same state, equally cold.
    function rehearse(uint256 gas, bytes calldata entries) external {
        Vm.Log[] memory logs = logsOf(gas, packOf(entries));
        revert Observed(Observation(summary(logs), logs, state()));
    }

    function observe(uint256 gas, bytes memory entries) private returns (Observation memory) {
        (, bytes memory output) = address(this).call(abi.encodeCall(this.rehearse, (gas, entries)));
        vm.assertTrue(bytes4(output) == Observed.selector, "the pack ends with its summary");
        return abi.decode(slice(output, 4, output.length - 4), (Observation));
    }

    function state() private view returns (bytes memory out) {
        out = abi.encode(address(account).balance, token.allowance(OWNER, address(account)));
        for (uint256 i; i < TARGETS; ++i) {
            out = abi.encodePacked(out, calleeAt(i).balance, vm.load(calleeAt(i), 0));
        }
        for (uint256 i; i < payees.length; ++i) {
            out = abi.encodePacked(out, payees[i].balance, token.balanceOf(payees[i]));
            for (uint256 id; id < IDS; ++id) {
                out = abi.encodePacked(out, multi.balanceOf(payees[i], id), nft.ownerOf(id) == payees[i]);
            }
        }
    }

    function assertSame(Observation memory got, Observation memory want) private pure {
        vm.assertEq(abi.encode(got.summary), abi.encode(want.summary), "summary");
        vm.assertEq(abi.encode(got.logs), abi.encode(want.logs), "logs");
        vm.assertEq(got.state, want.state, "state");
    }

    function assertIsItsCalls(Run memory run) private returns (Observation memory got) {
        got = observe(PLENTY, asRun(run));
        vm.assertEq(got.summary.ran, run.rows.length, "ran");
        assertSame(got, observe(PLENTY, join(asEntries(run), run.rows.length)));
    }

    function assertFirstFailure(Run memory run, Outcome want) private {
        Failure[] memory failures = assertIsItsCalls(run).summary.failures;
        vm.assertEq(uint8(failures.length == 0 ? Outcome.Succeeded : failures[0].outcome), uint8(want), "outcome");
    }

    function assertMakesCalls(Run memory run, bytes[] memory calls) private {
        bytes memory plain;
        for (uint256 i; i < calls.length; ++i) {
            plain = bytes.concat(plain, entry(run.flags, run.target, calls[i]));
        }
        assertSame(observe(PLENTY, asRun(run)), observe(PLENTY, plain));
    }

    /// Callees log their gas, so the same logs also mean that each had its whole allowance.
    function assertRunsAPrefix(uint256 gas, bytes memory form, bytes[] memory entries) private {
        Observation memory got = observe(gas, form);
        assertSame(got, observe(PLENTY, join(entries, got.summary.ran)));
    }

    function anyRun(Shape memory shape) private pure returns (Run memory run) {
        uint256 seed = shape.seed;
        run.flags = HAS_TARGET | (shape.needsTrue ? NEEDS_TRUE : 0) | (shape.hasValue ? HAS_VALUE : 0);
        if (shape.watchesGas) run.flags |= WATCH_GAS;
        // A row's own overhead counts as gas that its call used. So the allowance is either far too small
        // or ample, and never near the line where an outcome turns into OutOfGas or Starved.
        run.allowance = uint32(draw(seed, "tiny") % 8 == 0 ? seed % 100 : ALLOWANCE + seed % 50_000);
        run.target = anyCallee(seed);
        run.value = uint8(draw(seed, "value"));
        run.data = noise(seed, shape.dataLength);
        if (shape.oneToken) {
            (run.flags, run.value, run.data) = (run.flags | NEEDS_TRUE, 0, bytes.concat(run.data, "?"));
        }
        run.first = anyRange(draw(seed, "first"), 64 + run.data.length, shape.oneToken);
        run.second = anyRange(draw(seed, "second"), 64 + run.data.length, shape.oneToken);
        if (run.first.length + run.second.length == 0) run.first = Range(shape.oneToken ? 64 : 31, 1);
        run.rows = new bytes[](shape.rows % 9);
        for (uint256 i; i < run.rows.length; ++i) {
            // The ranges are cut from different calls, so that where they overlap their order matters.
            seed = draw(seed, "row");
            run.rows[i] = bytes.concat(
                slice(anyCall(seed, run.data.length), run.first.offset, run.first.length),
                slice(anyCall(~seed, run.data.length), run.second.offset, run.second.length)
            );
        }
    }

    function anyRange(uint256 seed, uint256 size, bool inData) private pure returns (Range memory) {
        uint256 kind = inData ? 2 + seed % 3 : seed % 6;
        if (kind == 0) return Range(12, 20);
        if (kind == 1) return Range(48, 16);
        uint256 least = inData || kind == 2 ? 64 : 0;
        uint256 offset = least + draw(seed, "offset") % (size - least + 1);
        return Range(uint24(offset), kind == 3 ? 0 : uint24(draw(seed, "length") % (size - offset + 1)));
    }

    /// The target's word has noise above the address, which must be ignored.
    function anyCall(uint256 seed, uint256 dataLength) private pure returns (bytes memory) {
        uint256 target = draw(seed, "above") << 160 | uint160(anyCallee(seed));
        uint256 value = draw(seed, "paid") % 2 == 0 ? 0 : uint8(draw(seed, "value"));
        return template(target, value, noise(seed, dataLength));
    }

    function anyCallee(uint256 seed) private pure returns (address) {
        return calleeAt(draw(seed, "mixed") % 4 == 0 ? uint256(Answer.Mixed) : draw(seed, "callee") % TARGETS);
    }

    function noise(uint256 seed, uint256 length) private pure returns (bytes memory out) {
        while (out.length < length) out = abi.encodePacked(out, keccak256(abi.encode(seed, out.length)));
        return slice(out, 0, length);
    }

    function draw(uint256 seed, string memory purpose) private pure returns (uint256) {
        return uint256(keccak256(abi.encode(seed, purpose)));
    }

    function outcomeOf(uint256 target, uint8 flags) private pure returns (Outcome) {
        if (target == uint256(Answer.BurnAllGas)) return Outcome.OutOfGas;
        if (target >= uint256(Answer.RevertWithTrue) && target <= uint256(Answer.Reenter)) return Outcome.Reverted;
        bool starves = target == uint256(Answer.TrueWithNoGasLeft);
        if (flags & NEEDS_TRUE == 0) return starves && flags & WATCH_GAS != 0 ? Outcome.Starved : Outcome.Succeeded;
        bool isTrue = target <= uint256(Answer.Nothing) || target == uint256(Answer.HugeTrue) || starves;
        return isTrue ? Outcome.Succeeded : Outcome.NotTrue;
    }

    function payoutRun(uint8 flags, address target, bytes memory data) private pure returns (Run memory run) {
        (run.flags, run.allowance, run.target, run.data) = (HAS_TARGET | flags, ALLOWANCE, target, data);
        run.rows = new bytes[](6);
    }

    /// The `length` bytes that end with the call's argument of this index.
    function argument(uint24 index, uint24 length) private pure returns (Range memory) {
        return Range(64 + 4 + 32 * (index + 1) - length, length);
    }

    function payee(Payout memory payout) private view returns (address) {
        return payees[payout.payee % payees.length];
    }

    function nftTransfer(address to, uint256 id) private view returns (bytes memory) {
        return abi.encodeWithSignature("safeTransferFrom(address,address,uint256)", account, to, id);
    }

    function multiTransfer(address to, uint256 id, uint256 amount) private view returns (bytes memory) {
        return abi.encodeCall(multi.safeTransferFrom, (address(account), to, id, amount, ""));
    }
}
