// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Errors} from "@openzeppelin/contracts/utils/Errors.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

import {Entry, Header, Pack, Rows} from "./Pack.sol";

enum Outcome {
    Succeeded,
    Reverted,
    OutOfGas,
    Expired,
    /// The call did not revert, so it may have had an effect.
    NotTrue,
    /// The call returned with almost no gas left. It had an effect, and may have caught a callee that ran out.
    Starved
}

/// @title Makes calls so that no callee can harm its caller
/// @dev A callee gets a fixed amount of gas, and only a bounded part of what it returns is ever copied.
/// Nothing here claims memory for a call's data, since the price of memory is quadratic.
library Calls {
    uint256 internal constant MAX_FAILURE = 256;
    /// Room for a StepFailed around a step's failure, so that it is never cut.
    uint256 internal constant MAX_LIST_FAILURE = 4 + 4 * 32 + MAX_FAILURE;
    uint256 internal constant MAX_RETURN = 1024;

    error NoCode(address target);

    /// @notice The most gas that a callee is sure to get now. It is what is left after the reserves, a
    /// copy of `size` bytes to free memory, and the 64th that EIP-150 keeps back.
    function spareGas(Header memory header, bool movesValue, uint256 size) internal view returns (uint256) {
        // Sizes are bounded by what gas can pay for, so nothing here can overflow.
        unchecked {
            // A word costs 3 to copy, and memory of n words costs 3n + n * n / 512.
            uint256 reserve = header.reserve + size * (2 * freeMemory() + size + 6 * 32 * 512) / (32 * 32 * 512);
            if (movesValue) reserve += header.valueReserve;
            uint256 left = gasleft();
            return left > reserve ? (left - reserve) * 63 / 64 : 0;
        }
    }

    /// @notice Makes one call with `budget` gas.
    function run(Entry memory entry, bytes calldata data, uint256 budget) internal returns (Outcome, uint256 used) {
        if (entry.flags & (Pack.HAS_DEADLINE | Pack.NEEDS_CODE) != 0) {
            if (entry.flags & Pack.HAS_DEADLINE != 0 && block.timestamp > entry.deadline) return (Outcome.Expired, 0);
            if (lacksCode(entry)) return (Outcome.Reverted, 0);
        }
        (address target, uint256 value) = (entry.target, entry.value);
        bool ok;
        // As `target.call{gas: budget, value: value}(data)`, which would also copy all that the callee returns.
        assembly ("memory-safe") {
            let input := mload(0x40)
            calldatacopy(input, data.offset, data.length)
            let before := gas()
            ok := call(budget, target, value, input, data.length, 0, 0)
            let left := gas()
            // On a chain that refunds storage at once, a call can end with more gas than it began with.
            used := mul(gt(before, left), sub(before, left))
        }
        return (ok ? outcomeOfReturn(entry, budget, used) : outcomeOfFailure(entry, budget, used), used);
    }

    /// @notice Makes the calls of a run's rows, as `run` would, until one does not succeed.
    /// @param template Is overwritten by each row, so it ends as the last call that was made.
    /// @param needed No row is started with less gas than this left.
    /// @return read How many bytes of rows were used up.
    /// @return last The outcome of the last row that was started.
    function runRows(Entry memory entry, bytes memory template, Rows memory layout, bytes calldata rows, uint256 needed)
        internal
        returns (uint256 read, Outcome last)
    {
        bool needsTrue = entry.flags & Pack.NEEDS_TRUE != 0;
        (uint256 unread, uint256 before, bool returned) = needsTrue && entry.value == 0 && !Pack.patchesHead(layout)
            ? callToken(entry, template, layout, rows, needed)
            : callAny(entry, template, layout, rows, needed);
        read = rows.length - unread;
        if (before == 0) return (read, Outcome.Succeeded);
        uint256 left = gasleft();
        (uint256 target, uint256 value) = abi.decode(template, (uint256, uint256));
        (entry.target, entry.value) = (address(uint160(target)), value);
        if (returned) return (read, needsTrue ? Outcome.NotTrue : Outcome.Starved);
        return (read, outcomeOfFailure(entry, entry.allowance, before - left));
    }

    /// @dev The loop of `runRows`. It keeps its results in scratch memory until it ends, so that the compiler
    /// does not shuffle the stack for every row.
    /// @return unread The bytes of the rows that were not started.
    /// @return before The gas left before the last row, if that did not succeed. Otherwise zero.
    /// @return returned Whether such a row returned, as opposed to reverting.
    function callAny(Entry memory entry, bytes memory template, Rows memory layout, bytes calldata rows, uint256 needed)
        private
        returns (uint256 unread, uint256 before, bool returned)
    {
        // 32 if each call must return true, and otherwise 0 if its gas is watched, or 1 if returning is enough.
        uint256 check = entry.flags & Pack.NEEDS_TRUE != 0 ? 32 : entry.flags & Pack.WATCH_GAS != 0 ? 0 : 1;
        uint256 allowance = entry.allowance;
        assembly ("memory-safe") {
            let first := add(add(template, 0x20), mload(layout))
            let firstLength := mload(add(layout, 0x20))
            let second := add(add(template, 0x20), mload(add(layout, 0x40)))
            let secondLength := mload(add(layout, 0x60))
            let size := sub(mload(template), 0x40)
            let head := add(template, 0x20)
            let row := rows.offset
            let end := add(row, rows.length)
            for {} 1 {} {
                // The second word of memory holds the gas before the row, and zero if no row is started.
                mstore(0x20, gas())
                if or(eq(row, end), lt(gas(), needed)) {
                    mstore(0x20, 0)
                    break
                }
                calldatacopy(first, row, firstLength)
                row := add(row, firstLength)
                calldatacopy(second, row, secondLength)
                row := add(row, secondLength)
                // The first word ends as 1 if the call needs no closer look.
                mstore(0, and(check, 1))
                if iszero(
                    call(allowance, mload(head), mload(add(head, 0x20)), add(head, 0x40), size, 0, and(check, 32))
                ) {
                    mstore(0, 0)
                    break
                }
                if sub(mload(0), 1) {
                    mstore(0, 1)
                    switch check
                    case 0 { if iszero(gt(add(gas(), sub(allowance, shr(4, allowance))), mload(0x20))) { break } }
                    // Some tokens return nothing.
                    default { if or(returndatasize(), iszero(extcodesize(mload(head)))) { break } }
                }
            }
            unread := sub(end, row)
            before := mload(0x20)
            returned := eq(mload(0), 1)
        }
    }

    /// @dev `callAny` for the rows of one token, which are most rows. It saves about 70 gas on each.
    function callToken(
        Entry memory entry,
        bytes memory template,
        Rows memory layout,
        bytes calldata rows,
        uint256 needed
    ) private returns (uint256 unread, uint256 before, bool returned) {
        (uint256 allowance, address token) = (entry.allowance, entry.target);
        assembly ("memory-safe") {
            let first := add(add(template, 0x20), mload(layout))
            let firstLength := mload(add(layout, 0x20))
            let second := add(add(template, 0x20), mload(add(layout, 0x40)))
            let secondLength := mload(add(layout, 0x60))
            let size := sub(mload(template), 0x40)
            let row := rows.offset
            let end := add(row, rows.length)
            for {} 1 {} {
                if iszero(and(lt(row, end), gt(gas(), needed))) {
                    mstore(0x20, 0)
                    break
                }
                calldatacopy(first, row, firstLength)
                row := add(row, firstLength)
                calldatacopy(second, row, secondLength)
                row := add(row, secondLength)
                mstore(0, 0)
                mstore(0x20, gas())
                let ok := call(allowance, token, 0, add(template, 0x60), size, 0, 0x20)
                if iszero(and(ok, eq(mload(0), 1))) {
                    mstore(0, ok)
                    if or(or(iszero(ok), returndatasize()), iszero(extcodesize(token))) { break }
                }
            }
            unread := sub(end, row)
            before := mload(0x20)
            returned := eq(mload(0), 1)
        }
    }

    /// @notice The start of why the last call failed.
    function failure(Entry memory entry, Outcome outcome) internal view returns (bytes memory) {
        if (outcome == Outcome.Expired) return "";
        if (outcome == Outcome.Reverted) {
            // In these two cases the callee never ran, so it has said nothing.
            if (lacksCode(entry)) return abi.encodeWithSelector(NoCode.selector, entry.target);
            if (entry.value > address(this).balance) {
                return abi.encodeWithSelector(Errors.InsufficientBalance.selector, address(this).balance, entry.value);
            }
        }
        return returnData(entry.target == address(this) ? MAX_LIST_FAILURE : MAX_FAILURE);
    }

    /// @notice The first `most` bytes of what the last call returned.
    function returnData(uint256 most) internal pure returns (bytes memory output) {
        output = new bytes(Math.min(returnDataSize(), most));
        assembly ("memory-safe") {
            returndatacopy(add(output, 0x20), 0, mload(output))
        }
    }

    function returnDataSize() internal pure returns (uint256 size) {
        assembly ("memory-safe") {
            size := returndatasize()
        }
    }

    function freeMemory() internal pure returns (uint256 pointer) {
        assembly ("memory-safe") {
            pointer := mload(0x40)
        }
    }

    /// @notice Gives back all memory that was claimed since `freeMemory` returned `pointer`. None of it
    /// may be used afterwards.
    function releaseMemory(uint256 pointer) internal pure {
        assembly ("memory-safe") {
            mstore(0x40, pointer)
        }
    }

    function lacksCode(Entry memory entry) private view returns (bool) {
        return entry.flags & Pack.NEEDS_CODE != 0 && entry.target.code.length == 0;
    }

    /// @dev A token may return true or nothing. An address without code returns nothing too, and has moved no tokens.
    function outcomeOfReturn(Entry memory entry, uint256 budget, uint256 used) private view returns (Outcome) {
        if (entry.flags & Pack.NEEDS_TRUE == 0) {
            return
                entry.flags & Pack.WATCH_GAS != 0 && used >= budget - budget / 16 ? Outcome.Starved : Outcome.Succeeded;
        }
        address target = entry.target;
        bool isTrue;
        assembly ("memory-safe") {
            switch gt(returndatasize(), 0x1f)
            case true {
                returndatacopy(0, 0, 0x20)
                isTrue := eq(mload(0), 1)
            }
            default { isTrue := and(iszero(returndatasize()), gt(extcodesize(target), 0)) }
        }
        return isTrue ? Outcome.Succeeded : Outcome.NotTrue;
    }

    function outcomeOfFailure(Entry memory entry, uint256 budget, uint256 used) private view returns (Outcome) {
        // A call that cannot be paid for never starts, although CALL still charges for moving the coins.
        if (entry.value > address(this).balance) return Outcome.Reverted;
        // Each frame above the one that ran out keeps a 64th, so using nearly all of the gas counts as running out.
        return used >= budget - budget / 8 ? Outcome.OutOfGas : Outcome.Reverted;
    }
}
