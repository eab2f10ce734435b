// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

/// What a pack says before its entries.
struct Header {
    /// Gas that is kept back from every call: to reach its target, to log its failure and to end the pack.
    uint256 reserve;
    /// More gas that is kept back from a call with value, for what CALL charges to move coins.
    uint256 valueReserve;
    // WriterLock explains the rest.
    bytes16 writer;
    uint48 stamp;
    bool claims;
    uint64 tally;
    bytes16 salt;
}

/// One call of a pack, without its data.
struct Entry {
    uint256 flags;
    uint256 allowance;
    address target;
    uint256 value;
    uint256 deadline;
}

/// The rows of a run. Each overwrites the same two ranges of the run's template.
struct Rows {
    uint256 firstOffset;
    uint256 firstLength;
    uint256 secondOffset;
    uint256 secondLength;
}

/// @title The encoding of packs
/// @dev A pack is a header and then entries. Numbers are big-endian and unpadded, and sizes are in bytes.
/// Flags say which of the fields marked ? are present.
///
///     header: flags (1) | reserve (3) | value reserve (3) | notes length (3) | writer (16) | stamp (6)
///             | tally (8)? | salt (16)? | notes
///     entry:  flags (1) | allowance (4) | data length (3) | target (20)? | value (16)? | deadline (8)? | data
///
/// The account skips the notes. They are for whoever reads the chain later.
/// An entry without a target has that of the entry before it, which must not be the zero address.
///
/// An entry with the flag RUN is not a call but a template for many, and goes on:
///
///     row count (3) | first offset (3) | first length (3) | second offset (3) | second length (3) | rows
///
/// The template is the target as a word, the value as a word, and then the data. A row holds the bytes of
/// the first range and then those of the second, and makes one call. A run has no deadline, is not logged,
/// and does not check for code.
library Pack {
    uint256 private constant CLAIMS = 0x01;

    uint256 internal constant HAS_TARGET = 0x01;
    uint256 internal constant HAS_VALUE = 0x02;
    uint256 internal constant HAS_DEADLINE = 0x04;
    /// The call must return true or nothing, as a token's transfer does.
    uint256 internal constant NEEDS_TRUE = 0x08;
    /// Markers show which logs are the call's own, and give its gas and return value.
    uint256 internal constant LOGGED = 0x10;
    /// The call fails if its target has no code.
    uint256 internal constant NEEDS_CODE = 0x20;
    uint256 internal constant RUN = 0x40;
    /// What the call does may depend on the gas in hand, as that of a plain transfer does not. It is
    /// simulated with more care. On chain, unless it is NEEDS_TRUE, it is Starved if it uses 15/16 of its gas.
    uint256 internal constant WATCH_GAS = 0x80;

    /// The size of a template's target and value.
    uint256 internal constant TEMPLATE_HEAD = 64;

    error MalformedPack(uint256 offset);

    /// @return header The pack's header.
    /// @return end The offset of its first entry.
    function readHeader(bytes calldata pack) internal pure returns (Header memory header, uint256 end) {
        // Here and below, offsets are at most the calldata's size plus a few 24-bit numbers, so they cannot overflow.
        unchecked {
            uint256 head = read(pack, 0, 32);
            if (head >> 248 > CLAIMS) revert MalformedPack(0);
            header.claims = head >> 248 == CLAIMS;
            header.reserve = uint24(head >> 224);
            header.valueReserve = uint24(head >> 200);
            header.writer = bytes16(uint128(head >> 48));
            header.stamp = uint48(head);
            end = 32;
            if (header.claims) {
                header.tally = uint64(read(pack, end, 8));
                header.salt = bytes16(uint128(read(pack, end + 8, 16)));
                end += 24;
            }
            end += uint24(head >> 176);
            if (end > pack.length) revert MalformedPack(0);
        }
    }

    /// @notice Reads the entry at `offset` into `entry`, which holds the one before it.
    /// @param allowed The flags that the entry may have.
    function readEntry(bytes calldata pack, uint256 offset, Entry memory entry, uint256 allowed)
        internal
        pure
        returns (bytes calldata data, uint256 end)
    {
        unchecked {
            uint256 head = read(pack, offset, 8);
            uint256 flags = head >> 56;
            if (flags & ~allowed != 0) revert MalformedPack(offset);
            entry.flags = flags;
            entry.allowance = uint32(head >> 24);
            uint256 start = offset + 8;
            if (flags & HAS_TARGET != 0) {
                entry.target = address(uint160(read(pack, start, 20)));
                start += 20;
            } else if (entry.target == address(0)) {
                revert MalformedPack(offset);
            }
            entry.value = 0;
            if (flags & HAS_VALUE != 0) {
                entry.value = read(pack, start, 16);
                start += 16;
            }
            if (flags & HAS_DEADLINE != 0) {
                entry.deadline = read(pack, start, 8);
                start += 8;
            }
            end = start + uint24(head);
            if (end > pack.length) revert MalformedPack(offset);
            data = pack[start:end];
        }
    }

    /// @notice Reads the rest of a run, which starts at `offset`, just after its template's data.
    function readRows(bytes calldata pack, uint256 offset, Entry memory template, uint256 dataLength)
        internal
        pure
        returns (Rows memory layout, bytes calldata rows, uint256 end)
    {
        unchecked {
            uint256 head = read(pack, offset, 15);
            layout = Rows(uint24(head >> 72), uint24(head >> 48), uint24(head >> 24), uint24(head));
            uint256 width = layout.firstLength + layout.secondLength;
            uint256 size = TEMPLATE_HEAD + dataLength;
            end = offset + 15 + (head >> 96) * width;
            if (
                template.flags & (HAS_DEADLINE | LOGGED | NEEDS_CODE) != 0 || width == 0 || end > pack.length
                    || layout.firstOffset + layout.firstLength > size
                    || layout.secondOffset + layout.secondLength > size
            ) revert MalformedPack(offset);
            rows = pack[offset + 15:end];
        }
    }

    /// @notice Whether rows can change a template's target or value.
    function patchesHead(Rows memory layout) internal pure returns (bool) {
        return (layout.firstLength > 0 && layout.firstOffset < TEMPLATE_HEAD)
            || (layout.secondLength > 0 && layout.secondOffset < TEMPLATE_HEAD);
    }

    /// @dev An integer of `size` bytes, as `uint256(bytes32(pack[offset:offset + size])) >> (256 - 8 * size)`
    /// would give. It does not check bounds: each caller checks the end of all its fields once.
    function read(bytes calldata pack, uint256 offset, uint256 size) private pure returns (uint256 field) {
        assembly ("memory-safe") {
            field := shr(sub(256, mul(8, size)), calldataload(add(pack.offset, offset)))
        }
    }
}
