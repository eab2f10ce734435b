// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

// The encoding that contracts/Pack.sol describes, in plain Solidity that shares no code with it.

uint8 constant HAS_TARGET = 0x01;
uint8 constant HAS_VALUE = 0x02;
uint8 constant HAS_DEADLINE = 0x04;
uint8 constant NEEDS_TRUE = 0x08;
uint8 constant LOGGED = 0x10;
uint8 constant NEEDS_CODE = 0x20;
uint8 constant RUN = 0x40;
uint8 constant WATCH_GAS = 0x80;

// The reserves that the `lanes` tool asks for.
uint24 constant RESERVE = 18_000;
uint24 constant LOGGED_RESERVE = RESERVE + 12_000;
uint24 constant VALUE_RESERVE = 34_000;

uint32 constant ALLOWANCE = 150_000;
// The size of a header that has no claim and no notes.
uint256 constant HEADER_SIZE = 32;
uint64 constant ANY_TALLY = type(uint64).max;

struct Header {
    uint24 reserve;
    uint24 valueReserve;
    bytes16 writer;
    uint48 stamp;
    bool claims;
    uint64 tally;
    bytes16 salt;
    bytes notes;
}

struct Range {
    uint24 offset;
    uint24 length;
}

struct Run {
    /// Any but RUN.
    uint8 flags;
    uint32 allowance;
    address target;
    uint128 value;
    bytes data;
    Range first;
    Range second;
    bytes[] rows;
}

/// The header of a pack for an account that nobody has claimed.
function usualHeader() pure returns (Header memory header) {
    (header.reserve, header.valueReserve, header.stamp) = (RESERVE, VALUE_RESERVE, 1);
}

function packOf(Header memory header, bytes memory entries) pure returns (bytes memory out) {
    out = abi.encodePacked(header.claims, header.reserve, header.valueReserve);
    out = abi.encodePacked(out, uint24(header.notes.length), header.writer, header.stamp);
    if (header.claims) out = abi.encodePacked(out, header.tally, header.salt);
    return bytes.concat(out, header.notes, entries);
}

function packOf(bytes memory entries) pure returns (bytes memory) {
    return packOf(usualHeader(), entries);
}

function loggedPackOf(bytes memory entries) pure returns (bytes memory) {
    Header memory header = usualHeader();
    header.reserve = LOGGED_RESERVE;
    return packOf(header, entries);
}

function entry(uint8 flags, uint32 allowance, address target, uint128 value, uint64 deadline, bytes memory data)
    pure
    returns (bytes memory out)
{
    out = abi.encodePacked(flags, allowance, uint24(data.length));
    if (flags & HAS_TARGET != 0) out = abi.encodePacked(out, target);
    if (flags & HAS_VALUE != 0) out = abi.encodePacked(out, value);
    if (flags & HAS_DEADLINE != 0) out = abi.encodePacked(out, deadline);
    return bytes.concat(out, data);
}

function entry(uint8 flags, address target, bytes memory data) pure returns (bytes memory) {
    return entry(HAS_TARGET | flags, ALLOWANCE, target, 0, 0, data);
}

function entry(address target, bytes memory data) pure returns (bytes memory) {
    return entry(0, target, data);
}

/// A run's entry up to the end of its template's data.
function templateEntry(Run memory run) pure returns (bytes memory) {
    return entry(run.flags | RUN, run.allowance, run.target, run.value, 0, run.data);
}

function asRun(Run memory run) pure returns (bytes memory out) {
    out = abi.encodePacked(templateEntry(run), uint24(run.rows.length));
    out = abi.encodePacked(out, run.first.offset, run.first.length, run.second.offset, run.second.length);
    for (uint256 i; i < run.rows.length; ++i) {
        out = bytes.concat(out, run.rows[i]);
    }
}

/// What a run means: one plain entry for each of its rows.
function asEntries(Run memory run) pure returns (bytes[] memory entries) {
    entries = new bytes[](run.rows.length);
    for (uint256 i; i < entries.length; ++i) {
        bytes memory call = template(uint160(run.target), run.flags & HAS_VALUE == 0 ? 0 : run.value, run.data);
        for (uint256 j; j < run.first.length; ++j) {
            call[run.first.offset + j] = run.rows[i][j];
        }
        for (uint256 j; j < run.second.length; ++j) {
            call[run.second.offset + j] = run.rows[i][run.first.length + j];
        }
        (uint256 target, uint128 value) = abi.decode(call, (uint256, uint128));
        bytes memory data = slice(call, 64, run.data.length);
        entries[i] = entry(run.flags | HAS_TARGET | HAS_VALUE, run.allowance, address(uint160(target)), value, 0, data);
    }
}

function template(uint256 target, uint256 value, bytes memory data) pure returns (bytes memory) {
    return abi.encodePacked(target, value, data);
}

function slice(bytes memory whole, uint256 offset, uint256 length) pure returns (bytes memory part) {
    require(offset + length <= whole.length, "slice out of bounds");
    part = new bytes(length);
    // Solidity slices only calldata, and a loop over bytes would take most of the tests' time.
    assembly ("memory-safe") {
        mcopy(add(part, 0x20), add(add(whole, 0x20), offset), length)
    }
}

function join(bytes[] memory parts, uint256 count) pure returns (bytes memory out) {
    for (uint256 i; i < count; ++i) {
        out = bytes.concat(out, parts[i]);
    }
}

function repeat(bytes memory part, uint256 times) pure returns (bytes memory out) {
    if (times == 0) return out;
    out = repeat(part, times / 2);
    return bytes.concat(out, out, times % 2 == 1 ? part : bytes(""));
}
