// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

import {TestToken} from "../../contracts/TestToken.sol";
import {Vm, vm} from "../../script/Cheats.sol";
import {Sensitive} from "../fixtures/Sensitive.sol";
import {HiddenFeeToken, IdleToken} from "../fixtures/ShortTokens.sol";
import {FalseToken, SilentToken, TestERC1155} from "../fixtures/Tokens.sol";
import {Base} from "./Base.sol";
import {Echo} from "./Callee.sol";
import "./Encoding.sol";
import {IAccount, Outcome} from "./IAccount.sol";

/// What the account says of a call, checked against plain Solidity: its outcome, its output and its markers.
contract ResultsTest is Base {
    enum Kind {
        Succeeds,
        Reverts,
        Expires,
        LacksCode,
        Row
    }

    Echo private echo;

    function setUp() public override {
        super.setUp();
        echo = new Echo();
        vm.warp(1000);
    }

    /// The twin of `Calls.run`, `outcomeOfReturn` and `returnData`.
    function testFuzz_AnyAnswerIsJudgedAndCut(bytes memory start, uint16 padding, bool isTrue, bool ok, bool needsTrue)
        public
    {
        bytes memory answer =
            bytes.concat(isTrue ? abi.encode(true) : bytes(""), start, repeat(hex"ab", padding % 2_000));
        assertJudged(answer, ok, needsTrue);
    }

    function test_AnswersAroundEachLimitAreJudgedAndCut() public {
        uint16[11] memory sizes = [0, 1, 31, 32, 33, 255, 256, 257, 1_023, 1_024, 1_025];
        bytes memory long = bytes.concat(abi.encode(true), repeat(hex"abcdef", 400));
        for (uint256 i; i < 4 * sizes.length; ++i) {
            assertJudged(slice(long, 0, sizes[i / 4]), i & 1 == 0, i & 2 == 0);
        }
    }

    /// Each letter stands for a log: ( CallStarted, ) CallEnded, ! CallFailed, h a hit, and . the summary.
    function testFuzz_MarkersEncloseExactlyALoggedCallsLogs(uint8[8] memory kinds, uint8 loggedBits) public {
        bytes memory entries;
        bytes memory want;
        bool afterMarker;
        for (uint8 i; i < kinds.length; ++i) {
            Kind kind = Kind(kinds[i] % 5);
            bool logged = loggedBits >> i & 1 == 1 && kind != Kind.Row;
            entries = bytes.concat(entries, entryOf(kind, logged ? LOGGED : 0));
            if (logged && !afterMarker) want = bytes.concat(want, "(");
            want = kind == Kind.Succeeds || kind == Kind.Row ? bytes.concat(want, "h") : abi.encodePacked(want, "!", i);
            if (logged) want = abi.encodePacked(want, ")", i);
            afterMarker = logged;
        }
        vm.assertEq(letters(logsOf(PLENTY, loggedPackOf(entries))), bytes.concat(want, "."), "logs");
    }

    function test_ACallThatNeverStartsGetsNoMarker() public {
        bytes memory dear = entry(HAS_TARGET | LOGGED, 1_000_000, address(counter), 0, 0, "");
        vm.assertEq(letters(logsOf(500_000, loggedPackOf(bytes.concat(hit(1), dear)))), "h.", "logs");
    }

    function testFuzz_AMarkerGivesTheGasOfItsCallAlone(uint16 amount, uint16 padding) public {
        bytes memory data = bytes.concat(abi.encodeCall(hostile.burn, amount), new bytes(padding));
        Vm.Log[] memory logs = logsOf(PLENTY, loggedPackOf(entry(LOGGED, address(hostile), data)));
        (, uint256 used) = abi.decode(logs[1].data, (uint256, uint256));
        // Reaching a cold target costs 2,600.
        vm.assertGe(used, amount + uint256(2_600), "gas");
        vm.assertLe(used, amount + uint256(3_400), "gas");
    }

    function test_AnExpiredCallsMarkerShowsNothingOfItsPredecessor() public {
        bytes memory first = entry(LOGGED, address(echo), abi.encodeCall(echo.answer, (true, "first")));
        Vm.Log[] memory logs = logsOf(PLENTY, loggedPackOf(bytes.concat(first, entryOf(Kind.Expires, LOGGED))));
        assertLogged(logs[3], IAccount.CallEnded.selector, abi.encode(1, 0, 0, ""));
    }

    /// A revert counts as running out of gas from seven eighths of the allowance.
    function test_OnlyUsingNearlyAllGasIsOutOfGas() public {
        bytes memory modest = entry(address(echo), abi.encodeCall(echo.burnThenRevert, ALLOWANCE * 13 / 16));
        bytes memory greedy = entry(address(echo), abi.encodeCall(echo.burnThenRevert, ALLOWANCE * 14 / 16));
        Summary memory s = runOn(PLENTY, bytes.concat(modest, greedy));
        vm.assertTrue(
            s.failures[0].outcome == Outcome.Reverted && s.failures[1].outcome == Outcome.OutOfGas, "outcomes"
        );
    }

    /// A watched call is Starved from fifteen sixteenths of its allowance, as a plain entry and as a row.
    function test_OnlyAWatchedCallThatUsesNearlyAllGasIsStarved() public {
        Run memory run = Run(
            HAS_TARGET | WATCH_GAS,
            320_000,
            address(hostile),
            0,
            abi.encodeCall(hostile.burn, 0),
            Range(97, 3),
            Range(0, 0),
            new bytes[](3)
        );
        run.rows[0] = run.rows[2] = abi.encodePacked(uint24(295_000));
        run.rows[1] = abi.encodePacked(uint24(300_000));
        bytes memory want = abi.encode(Failure(1, Outcome.Starved, ""));
        bytes[2] memory forms = [asRun(run), join(asEntries(run), 3)];
        for (uint256 i; i < forms.length; ++i) {
            Summary memory s = runOn(PLENTY, forms[i]);
            vm.assertTrue(s.ran == 3 && s.failures.length == 1, "one failure");
            vm.assertEq(abi.encode(s.failures[0]), want, "failure");
        }
    }

    function test_ACallThatCaughtItsCalleeRunningOutIsStarved() public {
        Sensitive sensitive = new Sensitive();
        bytes memory call = entry(WATCH_GAS, address(sensitive), abi.encodeCall(sensitive.tryWork, (1, ALLOWANCE)));
        assertFailsAlone(call, Outcome.Starved, "");
    }

    function assertJudged(bytes memory answer, bool ok, bool needsTrue) private {
        bytes memory data = abi.encodeCall(echo.answer, (ok, answer));
        bytes memory call = entry(LOGGED | (needsTrue ? NEEDS_TRUE : 0), address(echo), data);
        bool isTrue = answer.length == 0 || (answer.length >= 32 && abi.decode(answer, (uint256)) == 1);
        Outcome want = !ok ? Outcome.Reverted : needsTrue && !isTrue ? Outcome.NotTrue : Outcome.Succeeded;
        bytes memory output = slice(answer, 0, Math.min(answer.length, want == Outcome.Succeeded ? 1_024 : 256));

        Vm.Log[] memory logs = logsOf(PLENTY, loggedPackOf(call));
        Vm.Log memory marker = logs[logs.length - 2];
        (, uint256 used) = abi.decode(marker.data, (uint256, uint256));
        if (want == Outcome.Succeeded) {
            vm.assertEq(logs.length, 3, "logs");
            assertLogged(marker, IAccount.CallEnded.selector, abi.encode(0, used, answer.length, output));
        } else {
            assertLogged(logs[1], IAccount.CallFailed.selector, abi.encode(0, want, output));
            assertLogged(marker, IAccount.CallEnded.selector, abi.encode(0, used, 0, ""));
        }
    }

    function entryOf(Kind kind, uint8 flags) private view returns (bytes memory) {
        bytes memory data = abi.encodeCall(counter.hit, 1);
        if (kind == Kind.Succeeds) return entry(flags, address(counter), data);
        if (kind == Kind.Reverts) return entry(flags, address(hostile), data);
        if (kind == Kind.Expires) return entry(flags | HAS_DEADLINE, address(counter), data);
        if (kind == Kind.LacksCode) return entry(flags | NEEDS_CODE, PAYEE, data);
        Run memory run =
            Run(HAS_TARGET, ALLOWANCE, address(counter), 0, data, Range(99, 1), Range(0, 0), new bytes[](1));
        run.rows[0] = hex"02";
        return asRun(run);
    }

    /// A failure and a closing marker are followed by their position.
    function letters(Vm.Log[] memory logs) private pure returns (bytes memory out) {
        for (uint256 i; i < logs.length; ++i) {
            (bytes32 topic, uint8 position) = (logs[i].topics[0], uint8(uint256(bytes32(logs[i].data))));
            if (topic == IAccount.CallStarted.selector) out = bytes.concat(out, "(");
            else if (topic == IAccount.CallEnded.selector) out = abi.encodePacked(out, ")", position);
            else if (topic == IAccount.CallFailed.selector) out = abi.encodePacked(out, "!", position);
            else if (topic == IAccount.PackExecuted.selector) out = bytes.concat(out, ".");
            else out = bytes.concat(out, "h");
        }
    }
}

/// `executeMeasured`, carried by a pack as one LOGGED call.
contract MeasuredTest is Base {
    uint256 private constant FUNDS = 1 << 64;

    function testFuzz_ItReturnsTheRiseWhateverTheTokenLogs(uint64 held, uint64 amount) public {
        address token = funded(address(new HiddenFeeToken()));
        TestToken(token).mint(PAYEE, held);
        vm.assertEq(received(measured(token, PAYEE, amount, true)), amount - amount / 20, "received");
        vm.assertEq(TestToken(token).balanceOf(PAYEE), uint256(held) + amount - amount / 20, "balance");
    }

    function testFuzz_LessThanTheLeastUndoesTheTransfer(uint64 amount) public {
        TestToken token = TestToken(funded(address(new HiddenFeeToken())));
        bytes memory query = abi.encodeCall(token.balanceOf, PAYEE);
        bytes memory transfer = abi.encodeCall(token.transfer, (PAYEE, amount));
        uint256 arrives = amount - amount / 20;
        bytes memory call =
            abi.encodeCall(account.executeMeasured, (address(token), query, transfer, true, arrives + 1));
        assertReverts(call, abi.encodeWithSelector(IAccount.DeliveredShort.selector, arrives));
        call = abi.encodeCall(account.executeMeasured, (address(token), query, transfer, true, arrives));
        vm.assertEq(received(call), arrives, "exactly the least");
        vm.assertEq(token.balanceOf(PAYEE), arrives, "paid once");
    }

    function test_ATokenThatMovesNothingDeliversZero() public {
        vm.assertEq(received(measured(funded(address(new IdleToken())), PAYEE, 100, true)), 0, "received");
    }

    function test_AFallingBalanceDeliversZero() public {
        address token = funded(address(new HiddenFeeToken()));
        vm.assertEq(received(measured(token, address(account), 100, true)), 0, "received");
    }

    function test_ASilentTokenIsMeasured() public {
        vm.assertEq(received(measured(funded(address(new SilentToken())), PAYEE, 100, true)), 100, "received");
    }

    function test_AnERC1155IsMeasured() public {
        TestERC1155 token = new TestERC1155();
        token.mint(address(account), 7, 100);
        bytes memory query = abi.encodeCall(token.balanceOf, (PAYEE, 7));
        bytes memory transfer = abi.encodeCall(token.safeTransferFrom, (address(account), PAYEE, 7, 60, ""));
        vm.assertEq(received(measuring(address(token), query, transfer, false)), 60, "received");
    }

    function test_FalseUndoesTheTransferIfTrueIsDemanded() public {
        address token = funded(address(new FalseToken()));
        bytes memory want = abi.encodeWithSelector(IAccount.TokenReturnedFalse.selector);
        assertFailsAlone(entry(address(account), measured(token, PAYEE, 100, true)), Outcome.Reverted, want);
        vm.assertEq(TestToken(token).balanceOf(PAYEE), 0, "balance");
        vm.assertEq(received(measured(token, PAYEE, 100, false)), 100, "where it is not demanded");
    }

    function testFuzz_TheTokensRevertIsPassedOnUpToTheLimit(bytes memory start, uint8 padding) public {
        Echo echo = new Echo();
        bytes memory why = bytes.concat(start, repeat(hex"abcd", padding));
        bytes memory query = abi.encodeCall(echo.answer, (true, abi.encode(5)));
        bytes memory call = measuring(address(echo), query, abi.encodeCall(echo.answer, (false, why)), true);
        assertReverts(call, slice(why, 0, Math.min(why.length, 256)));
    }

    function test_ATransferOutOfGasIsReportedAsSuch() public {
        bytes memory query = abi.encodeCall(hostile.gasToBurn, ());
        bytes memory call = measuring(address(hostile), query, abi.encodeCall(hostile.loop, ()), true);
        assertFailsAlone(entry(address(account), call), Outcome.OutOfGas, "");
    }

    function test_AnUnreadableBalanceFailsTheTransfer() public {
        bytes memory want = abi.encodeWithSelector(IAccount.BalanceUnreadable.selector);
        bytes[2] memory queries = [abi.encodeCall(hostile.revertBytes, 32), abi.encodeCall(hostile.returnBytes, 31)];
        for (uint256 i; i < queries.length; ++i) {
            assertReverts(measuring(address(hostile), queries[i], abi.encodeCall(hostile.burn, 0), false), want);
        }
        assertReverts(measured(address(0xdead), PAYEE, 1, true), want);
    }

    function test_TheBalanceQueryCannotMoveTokens() public {
        bytes memory transfer = abi.encodeCall(SilentToken.transfer, (PAYEE, 1));
        bytes memory call = measuring(funded(address(new TestToken(6))), transfer, transfer, true);
        // A write in a static call burns all of its gas.
        bytes memory want = abi.encodeWithSelector(IAccount.BalanceUnreadable.selector);
        assertFailsAlone(entry(address(account), call), Outcome.OutOfGas, want);
    }

    function funded(address token) private returns (address) {
        TestToken(token).mint(address(account), FUNDS);
        return token;
    }

    function measured(address token, address to, uint256 amount, bool needsTrue) private pure returns (bytes memory) {
        bytes memory query = abi.encodeWithSignature("balanceOf(address)", to);
        return measuring(token, query, abi.encodeCall(SilentToken.transfer, (to, amount)), needsTrue);
    }

    function measuring(address token, bytes memory query, bytes memory transfer, bool needsTrue)
        private
        pure
        returns (bytes memory)
    {
        return abi.encodeCall(IAccount.executeMeasured, (token, query, transfer, needsTrue, 0));
    }

    function received(bytes memory call) private returns (uint256) {
        Vm.Log[] memory logs = logsOf(PLENTY, loggedPackOf(entry(LOGGED, address(account), call)));
        vm.assertEq(summary(logs).failures.length, 0, "failures");
        (,,, bytes memory output) = abi.decode(logs[logs.length - 2].data, (uint256, uint256, uint256, bytes));
        return abi.decode(output, (uint256));
    }
}
