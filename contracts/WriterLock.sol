// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Header} from "./Pack.sol";

/// @title Lets only one sender's packs run, among all who hold the account's key
/// @notice It guards against two honest processes paying the same file. It is no guard against a thief.
/// @dev The account stores a word, which starts as zero, and counts the packs that have run. A pack runs
/// if it is that word's.
///
/// A pack that does not claim is the word's that it names. A pack that claims names a former word, a
/// count and a random salt, and is the word's that is their hash. If the account still has exactly that
/// former word and count, the pack first replaces the word with its own. So the first claim to land wins,
/// nobody waits, and a word that has been replaced never comes back.
library WriterLock {
    /// @custom:storage-location erc7201:lanes.writer
    struct State {
        bytes16 writer;
        uint64 packs;
        /// The `block.number` at which `writer` was set. On Arbitrum that is the parent chain's.
        uint64 since;
    }

    /// A claim with this count takes over from the former word however many packs have run.
    uint64 internal constant ANY_COUNT = type(uint64).max;

    bytes32 private constant SLOT =
        keccak256(abi.encode(uint256(keccak256("lanes.writer")) - 1)) & ~bytes32(uint256(0xff));

    /// @notice Each change names the block of the one before, so that history can be walked backwards.
    event WriterChanged(bytes16 writer, bytes16 former, uint64 packs, uint64 formerSince);
    /// @notice A pack ran nothing, because the account has this word and count.
    event NotTheWriter(bytes16 writer, uint64 packs);

    function state() internal pure returns (State storage stored) {
        bytes32 slot = SLOT;
        assembly ("memory-safe") {
            stored.slot := slot
        }
    }

    /// @notice Reports whether a pack may run, and counts it if so.
    function admit(Header memory header) internal returns (bool) {
        State storage stored = state();
        bytes16 own = header.claims
            ? bytes16(keccak256(abi.encodePacked(header.writer, header.packs, header.salt)))
            : header.writer;
        if (stored.writer != own) {
            bool takesOver =
                stored.writer == header.writer && (header.packs == stored.packs || header.packs == ANY_COUNT);
            if (!takesOver) {
                emit NotTheWriter(stored.writer, stored.packs);
                return false;
            }
            emit WriterChanged(own, stored.writer, stored.packs, stored.since);
            (stored.writer, stored.since) = (own, uint64(block.number));
        }
        ++stored.packs;
        return true;
    }
}
