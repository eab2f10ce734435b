// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Header} from "./Pack.sol";

/// @title Lets only one sender's packs run, among all who hold the account's key
/// @notice It guards against two honest processes paying the same file. It is no guard against a thief.
/// @dev The account stores a word, which starts as zero, and a tally: the sum of the stamps of the packs
/// that have run. A pack runs if it is that word's.
///
/// A pack that does not claim is the word's that it names. A pack that claims names a former word, a
/// tally and a random salt, and is the word's that is their hash. If the account still has exactly that
/// former word and tally, the pack first replaces the word with its own. So the first claim to land wins,
/// nobody waits, and a word that has been replaced never comes back.
///
/// Stamps are random, so a tally says which packs have run. A count would not: a reorganisation could put
/// a pack that the claimant has never seen in the place of one that it knows.
library WriterLock {
    /// @custom:storage-location erc7201:lanes.writer
    struct State {
        bytes16 writer;
        uint64 tally;
        /// The `block.number` at which `writer` was set. On Arbitrum that is the parent chain's.
        uint64 since;
    }

    /// A claim with this tally takes over from the former word whichever packs have run.
    uint64 internal constant ANY_TALLY = type(uint64).max;

    bytes32 private constant SLOT =
        keccak256(abi.encode(uint256(keccak256("lanes.writer")) - 1)) & ~bytes32(uint256(0xff));

    /// @notice Each change names the block of the one before, so that history can be walked backwards.
    event WriterChanged(bytes16 writer, bytes16 former, uint64 tally, uint64 formerSince);
    /// @notice A pack ran nothing, because the account has this word and tally.
    event NotTheWriter(bytes16 writer, uint64 tally);

    function state() internal pure returns (State storage stored) {
        bytes32 slot = SLOT;
        assembly ("memory-safe") {
            stored.slot := slot
        }
    }

    /// @notice Reports whether a pack may run, and adds its stamp to the tally if so.
    function admit(Header memory header) internal returns (bool) {
        State storage stored = state();
        bytes16 own = header.claims
            ? bytes16(keccak256(abi.encodePacked(header.writer, header.tally, header.salt)))
            : header.writer;
        if (stored.writer != own) {
            bool takesOver =
                stored.writer == header.writer && (header.tally == stored.tally || header.tally == ANY_TALLY);
            if (!takesOver) {
                emit NotTheWriter(stored.writer, stored.tally);
                return false;
            }
            emit WriterChanged(own, stored.writer, stored.tally, stored.since);
            (stored.writer, stored.since) = (own, uint64(block.number));
        }
        // The tally is meant to wrap around.
        unchecked {
            stored.tally += header.stamp;
        }
        return true;
    }
}
