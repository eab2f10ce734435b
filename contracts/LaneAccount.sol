// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Simple7702Account} from "@account-abstraction/contracts/accounts/Simple7702Account.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// @title An EIP-7702 account that runs packs of independent calls on ERC-4337 nonce lanes
/// @notice Unaudited. It keeps no storage, so delegating to it leaves nothing behind.
/// @dev A pack is a run of entries, each big-endian and unpadded:
///
///     flags (1) | allowance (4) | data length (3) | target (20)? | value (16)? | deadline (8)? | data
///
/// Flags say which optional fields are present. An entry without a target has that of the entry
/// before it. Reaching a malformed entry reverts the pack, so that none of its calls has any effect.
contract LaneAccount is Simple7702Account {
    enum Outcome {
        Succeeded,
        Reverted,
        OutOfGas,
        Expired,
        /// The call did not revert, so it may have had an effect.
        NotTrue
    }

    struct Entry {
        uint256 flags;
        uint256 allowance;
        address target;
        uint256 value;
        uint256 deadline;
    }

    struct Trial {
        Outcome outcome;
        uint256 gasUsed;
        bytes output;
    }

    /// @notice A lane for integrations that need one ordered queue. The `lanes` tool leaves it alone.
    uint192 public constant ADMIN_LANE = type(uint192).max;

    uint256 private constant HAS_TARGET = 0x01;
    uint256 private constant HAS_VALUE = 0x02;
    uint256 private constant HAS_DEADLINE = 0x04;
    uint256 private constant NEEDS_TRUE = 0x08;
    uint256 private constant ALL_FLAGS = 0x0f;

    uint256 private constant MAX_OUTPUT = 256;
    /// Room for a StepFailed around a step's output, so that it is never cut.
    uint256 private constant MAX_LIST_OUTPUT = 4 + 4 * 32 + MAX_OUTPUT;
    /// Pays for reaching a cold, delegated target, then for a failure log and the summary.
    uint256 private constant RESERVE = 18_000;
    /// What CALL charges its caller to move coins to an account that does not exist yet.
    uint256 private constant VALUE_RESERVE = 34_000;
    /// The most bytes that a trial adds to a report besides its output, and the gas to encode it.
    uint256 private constant TRIAL_SIZE = 6 * 32;
    uint256 private constant TRIAL_GAS = 500;

    event CallFailed(uint256 position, Outcome outcome, bytes output);
    /// @notice Ends every pack. Calls from position `ran` on were never started.
    event PackExecuted(uint256 ran, uint256 failed);

    error LaneZeroReserved();
    error MalformedPack(uint256 offset);
    error StepFailed(uint256 position, Outcome outcome, bytes output);

    /// @notice Runs each call on its own allowance. One that fails cannot touch the others.
    function executePack(bytes calldata pack) external {
        _requireForExecute();
        Entry memory entry;
        uint256 ran;
        uint256 failed;
        for (uint256 offset; offset < pack.length;) {
            bytes calldata data;
            (data, offset) = _decode(pack, offset, entry);
            if (_spareGas(entry, data.length) <= entry.allowance) break;
            Outcome outcome = _run(entry, data, entry.allowance);
            unchecked {
                if (outcome != Outcome.Succeeded) {
                    emit CallFailed(ran, outcome, _output(entry, outcome));
                    ++failed;
                }
                ++ran;
            }
        }
        emit PackExecuted(ran, failed);
    }

    /// @notice Runs all of the calls or none. A pack carries such a list as one call to this
    /// account, whose allowance the steps share; their own allowances are not read.
    function executeAtomic(bytes calldata pack) external {
        _requireForExecute();
        Entry memory entry;
        for ((uint256 offset, uint256 position) = (0, 0); offset < pack.length; ++position) {
            bytes calldata data;
            (data, offset) = _decode(pack, offset, entry);
            Outcome outcome = _run(entry, data, gasleft());
            if (outcome != Outcome.Succeeded) revert StepFailed(position, outcome, _output(entry, outcome));
        }
    }

    /// @notice For `eth_call` from the EntryPoint's address: runs up to `count` calls and reports on
    /// each. A call gets its allowance or what gas is left. The report ends before a call that ran
    /// out on less than its allowance, unless that is the first.
    function simulatePack(bytes calldata pack, uint256 count) external returns (Trial[] memory trials) {
        _requireForExecute();
        trials = new Trial[](count);
        Entry memory entry;
        uint256 ran;
        // The gas to encode the report is held back. It starts with room for the trial under way.
        uint256 reportSize = 2 * (TRIAL_SIZE + MAX_LIST_OUTPUT);
        for (uint256 offset; offset < pack.length && ran < count; ++ran) {
            bytes calldata data;
            (data, offset) = _decode(pack, offset, entry);
            uint256 spare = _spareGas(entry, data.length + reportSize);
            if (spare <= ran * TRIAL_GAS) break;
            uint256 budget = Math.min(spare - ran * TRIAL_GAS, entry.allowance);
            uint256 before = gasleft();
            Outcome outcome = _run(entry, data, budget);
            uint256 used = before - gasleft();
            if (outcome == Outcome.OutOfGas && budget < entry.allowance && ran > 0) break;
            trials[ran] = Trial(outcome, used, _output(entry, outcome));
            reportSize += TRIAL_SIZE + trials[ran].output.length;
        }
        // Solidity cannot shorten a memory array.
        assembly ("memory-safe") {
            mstore(trials, ran)
        }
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

    /// @dev Reads the entry at `offset` over the previous one, whose target it may keep.
    function _decode(bytes calldata pack, uint256 offset, Entry memory entry)
        private
        pure
        returns (bytes calldata data, uint256 end)
    {
        // Offsets are bounded by the calldata's size plus a 24-bit length, so they cannot overflow.
        unchecked {
            uint256 head = _read(pack, offset, 8);
            uint256 flags = head >> 56;
            if (flags > ALL_FLAGS || (offset == 0 && flags & HAS_TARGET == 0)) revert MalformedPack(offset);
            entry.flags = flags;
            entry.allowance = uint32(head >> 24);
            uint256 start = offset + 8;
            if (flags & HAS_TARGET != 0) {
                entry.target = address(uint160(_read(pack, start, 20)));
                start += 20;
            }
            entry.value = 0;
            if (flags & HAS_VALUE != 0) {
                entry.value = _read(pack, start, 16);
                start += 16;
            }
            if (flags & HAS_DEADLINE != 0) {
                entry.deadline = _read(pack, start, 8);
                start += 8;
            }
            end = start + uint24(head);
            if (end > pack.length) revert MalformedPack(offset);
            data = pack[start:end];
        }
    }

    /// @dev An integer of `size` bytes. Unchecked: `_decode` checks the whole entry's end once,
    /// where a slice would check, and pay, for each field.
    function _read(bytes calldata pack, uint256 offset, uint256 size) private pure returns (uint256 field) {
        assembly ("memory-safe") {
            field := shr(sub(256, mul(8, size)), calldataload(add(pack.offset, offset)))
        }
    }

    /// @dev The most gas that a callee is sure to get now: what is left after the reserves, a copy
    /// of `size` bytes to free memory, and EIP-150's 64th.
    function _spareGas(Entry memory entry, uint256 size) private view returns (uint256) {
        uint256 memoryInUse;
        assembly ("memory-safe") {
            memoryInUse := mload(0x40)
        }
        // Sizes are bounded by what gas can pay for, so nothing here can overflow.
        unchecked {
            // A word costs 3 to copy, and memory of n words costs 3n + n * n / 512.
            uint256 reserve = RESERVE + size * (2 * memoryInUse + size + 6 * 32 * 512) / (32 * 32 * 512);
            if (entry.value != 0) reserve += VALUE_RESERVE;
            uint256 left = gasleft();
            return left > reserve ? (left - reserve) * 63 / 64 : 0;
        }
    }

    function _run(Entry memory entry, bytes calldata data, uint256 budget) private returns (Outcome) {
        if (entry.flags & HAS_DEADLINE != 0 && block.timestamp > entry.deadline) return Outcome.Expired;
        (address target, uint256 value) = (entry.target, entry.value);
        uint256 before;
        bool ok;
        // Solidity's own call would copy all that the callee returns, at this account's cost, and
        // would claim new memory, whose price is quadratic, for every call of the pack.
        assembly ("memory-safe") {
            let input := mload(0x40)
            calldatacopy(input, data.offset, data.length)
            before := gas()
            ok := call(budget, target, value, input, data.length, 0, 0)
        }
        if (ok) return entry.flags & NEEDS_TRUE == 0 || _returnedTrue(target) ? Outcome.Succeeded : Outcome.NotTrue;
        // A call that cannot be paid for never starts, but CALL still charges for the coins.
        if (value > address(this).balance) return Outcome.Reverted;
        // Each frame above the one that ran out keeps a 64th, so nearly all counts as all.
        return before - gasleft() >= budget - budget / 8 ? Outcome.OutOfGas : Outcome.Reverted;
    }

    /// @dev Whether the last call returned true, or nothing as some tokens do. An address without
    /// code returns nothing too, and has moved no tokens.
    function _returnedTrue(address target) private view returns (bool yes) {
        assembly ("memory-safe") {
            switch gt(returndatasize(), 0x1f)
            case true {
                returndatacopy(0, 0, 0x20)
                yes := eq(mload(0), 1)
            }
            default { yes := and(iszero(returndatasize()), gt(extcodesize(target), 0)) }
        }
    }

    /// @dev The start of what the last call returned.
    function _output(Entry memory entry, Outcome outcome) private view returns (bytes memory output) {
        if (outcome == Outcome.Expired || outcome == Outcome.Succeeded) return output;
        uint256 size;
        assembly ("memory-safe") {
            size := returndatasize()
        }
        output = new bytes(Math.min(size, entry.target == address(this) ? MAX_LIST_OUTPUT : MAX_OUTPUT));
        assembly ("memory-safe") {
            returndatacopy(add(output, 0x20), 0, mload(output))
        }
    }
}
