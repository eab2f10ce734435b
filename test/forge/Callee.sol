// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IAccount} from "./IAccount.sol";

enum Answer {
    True,
    Nothing,
    False,
    Two,
    /// The first 31 bytes of true.
    Short,
    /// The single byte 1.
    OneByte,
    HugeTrue,
    HugeFalse,
    TrueWithNoGasLeft,
    RevertWithTrue,
    RevertWithNothing,
    HugeRevert,
    BurnAllGas,
    Reenter,
    /// One of the answers above, chosen by the call's data and value.
    Mixed
}

/// The address at which a Callee gives this answer. The address after the last has no code.
function calleeAt(uint256 answer) pure returns (address) {
    return address(uint160(0xca11ee << 136 | answer));
}

/// Stands for every kind of token. It logs and stores all that it is given, its gas included, and then answers
/// as the last byte of its address says.
contract Callee {
    uint256 private constant HUGE = 50_000;

    /// A hash of every call that took effect. Tests read it with `vm.load`, so that no call data is special.
    bytes32 private digest;

    event Called(address sender, uint256 value, uint256 gas, bytes data);

    fallback() external payable {
        uint256 given = gasleft();
        digest = keccak256(abi.encode(digest, msg.sender, msg.value, given, msg.data));
        emit Called(msg.sender, msg.value, given, msg.data);

        Answer answer = Answer(uint8(uint160(address(this))));
        if (answer == Answer.Mixed) {
            answer = Answer(uint256(keccak256(abi.encode(msg.value, msg.data))) % uint8(answer));
        }
        if (answer == Answer.True) end(true, 1, 32);
        if (answer == Answer.Nothing) end(true, 0, 0);
        if (answer == Answer.False) end(true, 0, 32);
        if (answer == Answer.Two) end(true, 2, 32);
        if (answer == Answer.Short) end(true, 1, 31);
        if (answer == Answer.OneByte) end(true, 1 << 248, 1);
        if (answer == Answer.HugeTrue) end(true, 1, HUGE);
        if (answer == Answer.HugeFalse) end(true, 0, HUGE);
        if (answer == Answer.TrueWithNoGasLeft) {
            while (gasleft() > 1_000) {}
            end(true, 1, 32);
        }
        if (answer == Answer.RevertWithTrue) end(false, 1, 32);
        if (answer == Answer.RevertWithNothing) end(false, 0, 0);
        if (answer == Answer.HugeRevert) end(false, given, HUGE);
        if (answer == Answer.Reenter) IAccount(msg.sender).executeAtomic("");
        else assembly ("memory-safe") { invalid() }
    }

    /// Returns or reverts with `size` bytes, which are `word` and then zeros.
    function end(bool succeeds, uint256 word, uint256 size) private pure {
        bytes memory output = new bytes(size + 32);
        assembly ("memory-safe") {
            let start := add(output, 0x20)
            mstore(start, word)
            if succeeds { return(start, size) }
            revert(start, size)
        }
    }
}

/// Answers as it is told to.
contract Echo {
    function answer(bool succeeds, bytes memory output) external pure {
        assembly ("memory-safe") {
            if succeeds { return(add(output, 0x20), mload(output)) }
            revert(add(output, 0x20), mload(output))
        }
    }

    function burnThenRevert(uint256 amount) external view {
        uint256 start = gasleft();
        while (start - gasleft() < amount) {}
        revert();
    }
}
