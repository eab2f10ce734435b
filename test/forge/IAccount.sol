// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

enum Outcome {
    Succeeded,
    Reverted,
    OutOfGas,
    Expired,
    NotTrue,
    Starved
}

/// LaneAccount's ABI, written out again. A test that imported the account would need the slow IR pipeline,
/// and would follow a change of the ABI without noticing it.
interface IAccount {
    struct Call {
        address target;
        uint256 value;
        bytes data;
    }

    struct Entry {
        uint256 flags;
        uint256 allowance;
        address target;
        uint256 value;
        uint256 deadline;
    }

    struct Terms {
        uint256 ample;
        uint256 firstShare;
        uint256 laterShare;
        uint256 harmlessExcess;
        uint256 reportSize;
        bool separately;
    }

    event CallFailed(uint256 position, Outcome outcome, bytes output);
    event CallStarted();
    event CallEnded(uint256 position, uint256 gasUsed, uint256 outputSize, bytes output);
    event PackExecuted(uint256 ran, uint256 failed);
    event WriterChanged(bytes16 writer, bytes16 former, uint64 tally, uint64 formerSince);
    event NotTheWriter(bytes16 writer, uint64 tally);

    error BalanceUnreadable();
    error DeliveredShort(uint256 received);
    error InsufficientBalance(uint256 balance, uint256 needed);
    error LaneZeroReserved();
    error MalformedPack(uint256 offset);
    error NoCode(address target);
    error StepFailed(uint256 position, Outcome outcome, bytes output);
    error TokenReturnedFalse();

    function runPack(bytes calldata pack) external;
    function executeAtomic(bytes calldata steps) external;
    function executeMeasured(
        address token,
        bytes calldata balanceQuery,
        bytes calldata transfer,
        bool needsTrue,
        uint256 least
    ) external returns (uint256 received);
    function execute(address target, uint256 value, bytes calldata data) external;
    function executeBatch(Call[] calldata calls) external;
    function simulatePack(bytes calldata pack, Terms calldata terms) external returns (bytes memory report);
    function tryCall(Entry calldata entry, bytes calldata data, uint256 budget, uint8 keep, bytes32 expected) external;

    function ADMIN_LANE() external view returns (uint192);
    function writer() external view returns (bytes16 word, uint64 tally, uint64 since);
    function sequences(address account, uint192 first, uint192 count) external view returns (uint64[] memory);
}
