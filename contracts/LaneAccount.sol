// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Simple7702Account} from "@account-abstraction/contracts/accounts/Simple7702Account.sol";

import {Calls, Outcome} from "./Calls.sol";
import {Entry, Header, Pack, Rows} from "./Pack.sol";
import {PackSimulator} from "./PackSimulator.sol";
import {WriterLock} from "./WriterLock.sol";

/// @title An EIP-7702 account that runs packs of independent calls on ERC-4337 nonce lanes
/// @notice Unaudited. It keeps one storage slot, which WriterLock describes. It never runs CREATE or
/// CREATE2, since they would move the account's own nonce.
/// @dev Pack.sol gives the encoding. Reaching a malformed entry reverts the pack, so that none of its
/// calls has any effect.
contract LaneAccount is Simple7702Account, PackSimulator {
    /// How many of a pack's calls have run, and how many of those failed.
    struct Tally {
        uint256 ran;
        uint256 failed;
    }

    /// @notice A lane for integrations that need one ordered queue. The `lanes` tool leaves it alone.
    uint192 public constant ADMIN_LANE = type(uint192).max;

    event CallFailed(uint256 position, Outcome outcome, bytes output);
    /// @notice Comes before a LOGGED call, unless the call before it was LOGGED too.
    event CallStarted();
    /// @notice Comes after a LOGGED call. The logs of other contracts since the last marker are that call's own.
    /// @param output The start of what it returned, if it succeeded.
    event CallEnded(uint256 position, uint256 gasUsed, uint256 outputSize, bytes output);
    /// @notice Ends every pack that was its writer's. Calls from position `ran` on were never started.
    event PackExecuted(uint256 ran, uint256 failed);

    error LaneZeroReserved();
    error StepFailed(uint256 position, Outcome outcome, bytes output);
    error TokenReturnedFalse();
    error DeliveredShort(uint256 received);
    error BalanceUnreadable();

    /// @notice Runs each call on its own allowance. One that fails cannot affect the others. A call starts
    /// only if its whole allowance is there, and otherwise the pack ends.
    function runPack(bytes calldata pack) external {
        _requireForExecute();
        (Header memory header, uint256 offset) = Pack.readHeader(pack);
        if (!WriterLock.admit(header)) return;
        Entry memory entry;
        Tally memory tally;
        for (uint256 scratch = Calls.freeMemory(); offset < pack.length; Calls.releaseMemory(scratch)) {
            bool afterMarker = entry.flags & Pack.LOGGED != 0;
            bytes calldata data;
            (data, offset) = Pack.readEntry(pack, offset, entry, type(uint256).max);
            if (entry.flags & Pack.RUN != 0) {
                Rows memory layout;
                bytes calldata rows;
                (layout, rows, offset) = Pack.readRows(pack, offset, entry, data.length);
                if (!_runRows(header, entry, data, layout, rows, tally)) break;
            } else {
                if (Calls.spareGas(header, entry.value != 0, data.length) <= entry.allowance) break;
                _runOne(entry, data, afterMarker, tally);
            }
        }
        emit PackExecuted(tally.ran, tally.failed);
    }

    /// @notice Runs all of the calls or none. They are entries with no header. A pack carries such a list
    /// as one call to this account, whose allowance the steps share; their own allowances are not read.
    function executeAtomic(bytes calldata steps) external {
        _requireForExecute();
        Entry memory entry;
        for ((uint256 offset, uint256 position) = (0, 0); offset < steps.length; ++position) {
            bytes calldata data;
            (data, offset) = Pack.readEntry(steps, offset, entry, ~(Pack.RUN | Pack.LOGGED | Pack.WATCH_GAS));
            (Outcome outcome,) = Calls.run(entry, data, gasleft());
            if (outcome != Outcome.Succeeded) revert StepFailed(position, outcome, Calls.failure(entry, outcome));
        }
    }

    /// @notice Makes a transfer, and returns how much the recipient's balance rose. A pack carries it as one
    /// LOGGED call to this account.
    /// @param balanceQuery The call data that asks the token for the recipient's balance.
    /// @param least The transfer is undone if the balance rose by less.
    function executeMeasured(
        address token,
        bytes calldata balanceQuery,
        bytes calldata transfer,
        bool needsTrue,
        uint256 least
    ) external returns (uint256 received) {
        _requireForExecute();
        uint256 before = _balance(token, balanceQuery);
        Entry memory entry = Entry(needsTrue ? Pack.NEEDS_TRUE : 0, 0, token, 0, 0);
        (Outcome outcome,) = Calls.run(entry, transfer, gasleft());
        if (outcome == Outcome.NotTrue) revert TokenReturnedFalse();
        if (outcome != Outcome.Succeeded) {
            bytes memory reason = Calls.failure(entry, outcome);
            assembly ("memory-safe") {
                revert(add(reason, 0x20), mload(reason))
            }
        }
        uint256 present = _balance(token, balanceQuery);
        received = present > before ? present - before : 0;
        if (received < least) revert DeliveredShort(received);
    }

    /// @notice The word whose packs run, the tally of those that have run, and the block in which the word was set.
    function writer() external view returns (bytes16 word, uint64 tally, uint64 since) {
        WriterLock.State storage stored = WriterLock.state();
        return (stored.writer, stored.tally, stored.since);
    }

    /// @notice The next sequence of `count` lanes of any account, from lane `first`, in one read.
    function sequences(address account, uint192 first, uint192 count) external view returns (uint64[] memory next) {
        next = new uint64[](count);
        for (uint192 i; i < count; ++i) {
            next[i] = uint64(entryPoint().getNonce(account, first + i));
        }
    }

    /// @dev Most SDKs default to lane 0, which would quietly make the account one queue again.
    function _validateNonce(uint256 nonce) internal pure override {
        if (nonce >> 64 == 0) revert LaneZeroReserved();
    }

    function _runOne(Entry memory entry, bytes calldata data, bool afterMarker, Tally memory tally) private {
        bool logged = entry.flags & Pack.LOGGED != 0;
        if (logged && !afterMarker) emit CallStarted();
        (Outcome outcome, uint256 used) = Calls.run(entry, data, entry.allowance);
        uint256 position = tally.ran;
        unchecked {
            tally.ran = position + 1;
        }
        if (outcome != Outcome.Succeeded) {
            _logFailure(entry, outcome, tally);
            if (logged) emit CallEnded(position, used, 0, "");
        } else if (logged) {
            emit CallEnded(position, used, Calls.returnDataSize(), Calls.returnData(Calls.MAX_RETURN));
        }
    }

    /// @return finished Whether there was gas to start every row.
    function _runRows(
        Header memory header,
        Entry memory entry,
        bytes calldata data,
        Rows memory layout,
        bytes calldata rows,
        Tally memory tally
    ) private returns (bool finished) {
        bool movesValue = entry.value != 0 || Pack.patchesHead(layout);
        if (Calls.spareGas(header, movesValue, data.length) == 0) return false;
        bytes memory template = abi.encodePacked(uint256(uint160(entry.target)), entry.value, data);
        // The next entry may keep the template's target, so the rows work on a copy.
        Entry memory row = Entry(entry.flags, entry.allowance, entry.target, entry.value, 0);
        // Writing a row into the template costs 3 gas a word.
        uint256 width = layout.firstLength + layout.secondLength;
        uint256 needed = entry.allowance * 64 / 63 + header.reserve + (movesValue ? header.valueReserve : 0) + width / 8;
        for (uint256 scratch = Calls.freeMemory(); rows.length > 0; Calls.releaseMemory(scratch)) {
            (uint256 read, Outcome last) = Calls.runRows(row, template, layout, rows, needed);
            rows = rows[read:];
            tally.ran += read / width;
            if (last == Outcome.Succeeded) break;
            _logFailure(row, last, tally);
        }
        return rows.length == 0;
    }

    /// @dev The failed call is the last one that the tally counts.
    function _logFailure(Entry memory entry, Outcome outcome, Tally memory tally) private {
        emit CallFailed(tally.ran - 1, outcome, Calls.failure(entry, outcome));
        ++tally.failed;
    }

    function _balance(address token, bytes calldata query) private view returns (uint256) {
        (bool ok, bytes memory answer) = token.staticcall(query);
        if (!ok || answer.length < 32) revert BalanceUnreadable();
        return abi.decode(answer, (uint256));
    }
}
