// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Simple7702Account} from "@account-abstraction/contracts/accounts/Simple7702Account.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {TransientSlot} from "@openzeppelin/contracts/utils/TransientSlot.sol";

import {Calls, Outcome} from "./Calls.sol";
import {Entry, Header, Pack} from "./Pack.sol";

/// @title The part of the account that only `eth_call` uses
/// @notice It finds out what each call of a pack does, and how little gas it can be given and still do that.
/// @dev A call may depend on the gas in hand: it can read `gasleft()`, or catch a callee that ran out. So
/// a call first runs with ample gas, and that is undone. It then runs on a small allowance, which doubles
/// until the outcome, the gas used and the return value are the same as with ample gas.
///
/// A call without WATCH_GAS may skip the first run. If it succeeds on its function's latest allowance, and uses exactly
/// the gas of a call to that function which was checked, then it took the same path. That is not enough for
/// calls in general, since one may take for lack of gas the path that another took for good reason.
abstract contract PackSimulator is Simple7702Account {
    using TransientSlot for bytes32;
    using TransientSlot for TransientSlot.Uint256Slot;

    struct Terms {
        /// The gas that counts as ample.
        uint256 ample;
        /// Where the node's cap leaves less than that, a call must get this many 16ths of the cap, or the
        /// report ends before it. The first share is for a function's first call, and the second for later ones.
        uint256 firstShare;
        uint256 laterShare;
        /// An allowance may be twice what its call needs, plus this, if that lets it equal its neighbour's.
        uint256 harmlessExcess;
        /// The report also ends when it has this many bytes.
        uint256 reportSize;
        /// Each call runs once, with ample gas, and is undone before the next.
        bool separately;
    }

    struct Trial {
        Outcome outcome;
        uint256 gasUsed;
        bytes output;
    }

    /// When a trial's effects are kept.
    enum Keep {
        Never,
        Always,
        IfAsExpected,
        IfFamiliar
    }

    /// What is known of a call, besides its trial.
    struct Finding {
        Trial trial;
        /// The gas of its most generous run. It is zero if the simulation has no room for the call.
        uint256 ample;
        /// The allowance on which it did the same. If `isUnchecked` is set, the one that was to be tried next.
        uint256 allowance;
        bool isUnchecked;
    }

    struct Simulation {
        Header header;
        Terms terms;
        uint256 gasAtStart;
        bool atFirstCall;
    }

    /// Lets even the cheapest call pass the check that SSTORE makes for 2,300 spare gas.
    uint256 private constant LEAST_MARGIN = 5_000;
    /// Pays for the frame around a trial, and for reporting it.
    uint256 private constant TRIAL_RESERVE = 20_000;

    /// @notice For `eth_call` from the EntryPoint's address. An entry's allowance is zero if it is to be found.
    /// @return report For each of the first calls, with sizes in bytes:
    ///
    ///     outcome (1) | unchecked (1) | gas used (4) | allowance (4) | ample gas (4) | output length (2) | output
    ///
    /// A call that succeeded has its output only if it is LOGGED. An unchecked call is the only one in its report.
    function simulatePack(bytes calldata pack, Terms calldata terms) external returns (bytes memory report) {
        _requireForExecute();
        (Header memory header, uint256 offset) = Pack.readHeader(pack);
        report = new bytes(terms.reportSize);
        Simulation memory simulation = Simulation(header, terms, gasleft(), true);
        _harmlessExcess().tstore(terms.harmlessExcess);
        Entry memory entry;
        uint256 length;
        for (uint256 scratch = Calls.freeMemory(); offset < pack.length; Calls.releaseMemory(scratch)) {
            bytes calldata data;
            (data, offset) = Pack.readEntry(pack, offset, entry, ~Pack.RUN);
            Finding memory found = _examine(simulation, entry, data);
            bytes memory record = _encode(found, entry.flags & Pack.LOGGED != 0);
            if (found.ample == 0 || length + record.length > report.length) break;
            // As `report[length:] = record`. The line above keeps it within the report.
            assembly ("memory-safe") {
                mcopy(add(add(report, 0x20), length), add(record, 0x20), mload(record))
            }
            length += record.length;
            simulation.atFirstCall = false;
            if (found.isUnchecked) break;
        }
        // Solidity cannot shorten a memory array.
        assembly ("memory-safe") {
            mstore(report, length)
        }
    }

    /// @notice For `simulatePack` alone: makes one call in a frame of its own, so that it can be undone.
    /// @dev It undoes the call by reverting with what it would have returned.
    function tryCall(Entry calldata given, bytes calldata data, uint256 budget, Keep keep, bytes32 expected)
        external
        returns (Trial memory trial)
    {
        _requireForExecute();
        Entry memory entry = given;
        // A trial's gas is compared with another's, which tells more than watching it would.
        entry.flags &= ~Pack.WATCH_GAS;
        (trial.outcome, trial.gasUsed) = Calls.run(entry, data, budget);
        bool succeeded = trial.outcome == Outcome.Succeeded;
        trial.output = succeeded ? Calls.returnData(Calls.MAX_RETURN) : Calls.failure(entry, trial.outcome);

        if (keep == Keep.Always || (keep == Keep.IfAsExpected && _digest(trial) == expected)) return trial;
        if (keep == Keep.IfFamiliar && succeeded && (data.length > 0 || entry.target.code.length == 0)) {
            uint256 checked = _allowanceOfPath(expected, trial.gasUsed).tload();
            if (checked != 0 && _suits(budget, checked)) return trial;
        }
        bytes memory undone = abi.encode(trial);
        assembly ("memory-safe") {
            revert(add(undone, 0x20), mload(undone))
        }
    }

    function _examine(Simulation memory simulation, Entry memory entry, bytes calldata data)
        private
        returns (Finding memory found)
    {
        // Plain payments count as one function, whoever they are to.
        bytes32 called = keccak256(abi.encode(data.length == 0 ? address(0) : entry.target, bytes4(data)));
        bool isFixed = entry.allowance != 0;
        bool kept;

        uint256 latest = _latestAllowance(called).tload();
        if (
            entry.flags & Pack.WATCH_GAS == 0 && !isFixed && latest != 0
                && latest <= _available(simulation, entry, data)
        ) {
            (found.trial, kept) = _try(entry, data, latest, Keep.IfFamiliar, called);
            if (kept) return Finding(found.trial, latest, latest, false);
        }

        uint256 wanted = isFixed ? entry.allowance : simulation.terms.ample;
        uint256 ample = Math.min(wanted, _available(simulation, entry, data));
        // The first call is reported whatever gas it has, since no other simulation could give it more.
        bool mayWait = ample < wanted && !simulation.atFirstCall;
        bool isFirst = _seen(called).tload() == 0;
        uint256 share = isFirst ? simulation.terms.firstShare : simulation.terms.laterShare;
        if (ample == 0 || (mayWait && ample < simulation.gasAtStart * share / 16)) return found;
        _seen(called).tstore(1);

        bool separately = simulation.terms.separately;
        (found.trial,) = _try(entry, data, ample, isFixed && !separately ? Keep.Always : Keep.Never, 0);
        uint256 used = found.trial.gasUsed;
        if (mayWait && used >= ample - ample / 8) return found;
        if (isFixed || separately || found.trial.outcome != Outcome.Succeeded) {
            return Finding(found.trial, ample, ample, false);
        }

        uint256 allowance = used + used / 4 + LEAST_MARGIN;
        // Calls can share a run only if their allowances are equal.
        if (_suits(latest, allowance)) allowance = latest;
        for (; allowance < ample && allowance <= _available(simulation, entry, data); allowance *= 2) {
            (, kept) = _try(entry, data, allowance, Keep.IfAsExpected, _digest(found.trial));
            if (kept) {
                // A function's first call warms storage for the rest, so it needs more than they do.
                if (!isFirst) _latestAllowance(called).tstore(allowance);
                _allowanceOfPath(called, used).tstore(allowance);
                return Finding(found.trial, ample, allowance, false);
            }
        }
        if (simulation.atFirstCall) return Finding(found.trial, ample, allowance, true);
    }

    function _try(Entry memory entry, bytes calldata data, uint256 budget, Keep keep, bytes32 expected)
        private
        returns (Trial memory, bool kept)
    {
        bytes memory answer;
        (kept, answer) = address(this).call(abi.encodeCall(this.tryCall, (entry, data, budget, keep, expected)));
        return (abi.decode(answer, (Trial)), kept);
    }

    /// @dev The most gas that a trial can be given now, leaving enough to return the report.
    function _available(Simulation memory simulation, Entry memory entry, bytes calldata data)
        private
        view
        returns (uint256)
    {
        uint256 spare =
            Calls.spareGas(simulation.header, entry.value != 0, 3 * data.length + simulation.terms.reportSize);
        return spare > TRIAL_RESERVE ? (spare - TRIAL_RESERVE) * 63 / 64 : 0;
    }

    function _encode(Finding memory found, bool logged) private pure returns (bytes memory) {
        Trial memory trial = found.trial;
        bytes memory output = logged || trial.outcome != Outcome.Succeeded ? trial.output : bytes("");
        return abi.encodePacked(
            trial.outcome,
            found.isUnchecked,
            uint32(trial.gasUsed),
            uint32(found.allowance),
            uint32(found.ample),
            uint16(output.length),
            output
        );
    }

    /// @dev Whether an allowance is enough for a call that needs `least`, without being wasteful.
    function _suits(uint256 allowance, uint256 least) private view returns (bool) {
        return least <= allowance && allowance <= 2 * least + _harmlessExcess().tload();
    }

    function _digest(Trial memory trial) private pure returns (bytes32) {
        return keccak256(abi.encodePacked(trial.outcome, trial.gasUsed, trial.output));
    }

    // What a simulation has learned is kept in transient storage, where `tryCall` can read it.

    function _harmlessExcess() private pure returns (TransientSlot.Uint256Slot) {
        return bytes32(0).asUint256();
    }

    function _seen(bytes32 called) private pure returns (TransientSlot.Uint256Slot) {
        return called.asUint256();
    }

    function _latestAllowance(bytes32 called) private pure returns (TransientSlot.Uint256Slot) {
        return (~called).asUint256();
    }

    function _allowanceOfPath(bytes32 called, uint256 gasUsed) private pure returns (TransientSlot.Uint256Slot) {
        return keccak256(abi.encode(called, gasUsed)).asUint256();
    }
}
