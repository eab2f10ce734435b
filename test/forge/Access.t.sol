// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {IAccount as IValidating} from "@account-abstraction/contracts/interfaces/IAccount.sol";

import {vm} from "../../script/Cheats.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount} from "./IAccount.sol";

/// Who can make the account act, and what its code can never do.
contract AccessTest is Base {
    string private constant REFUSAL = "not from self or EntryPoint";
    /// Tells `tryCall` to keep the call's effects.
    uint8 private constant KEEP_ALWAYS = 1;

    function testFuzz_OnlyTheEntryPointAndTheAccountMayCall(address caller) public {
        assertAdmitted(caller, caller == address(ENTRY_POINT) || caller == address(account));
    }

    function test_TheEntryPointAndTheAccountMayCall() public {
        assertAdmitted(address(ENTRY_POINT), true);
        assertAdmitted(address(account), true);
    }

    function test_ACalleeCannotReenterTheAccount() public {
        bytes[7] memory calls = guardedCalls();
        for (uint256 i; i < calls.length; ++i) {
            Summary memory s = runOn(1_000_000, attack(abi.encodeCall(hostile.reenter, calls[i])));
            vm.assertEq(s.failures[0].output, reason(REFUSAL), "refusal");
        }
        vm.assertEq(counter.total(), 0, "hits");
    }

    function test_OnlyTheEntryPointMayAskForAPrefund() public {
        bytes memory call = abi.encodeCall(IValidating.validateUserOp, (operation(1, 0, ""), 0, 1 ether));
        Summary memory s = runOn(1_000_000, attack(abi.encodeCall(hostile.reenter, call)));
        vm.assertEq(s.failures[0].output, reason("account: not from EntryPoint"), "refusal");
    }

    /// A new function fails this test until it is listed as guarded or as harmless.
    function test_EveryFunctionIsGuardedOrHarmless() public view {
        string[10] memory harmless = [
            "ADMIN_LANE()",
            "entryPoint()",
            "getNonce()",
            "isValidSignature(bytes32,bytes)",
            "onERC1155BatchReceived(address,address,uint256[],uint256[],bytes)",
            "onERC1155Received(address,address,uint256,uint256,bytes)",
            "onERC721Received(address,address,uint256,bytes)",
            "sequences(address,uint192,uint192)",
            "supportsInterface(bytes4)",
            "writer()"
        ];
        bytes[7] memory guarded = guardedCalls();
        string memory artifact = vm.readFile("lib/out/LaneAccount.sol/LaneAccount.json");
        string[] memory functions = vm.parseJsonKeys(artifact, ".methodIdentifiers");
        vm.assertEq(functions.length, harmless.length + guarded.length + 1, "functions");
        for (uint256 i; i < functions.length; ++i) {
            bytes4 selector = bytes4(keccak256(bytes(functions[i])));
            bool listed = selector == IValidating.validateUserOp.selector;
            for (uint256 j; j < harmless.length; ++j) {
                listed = listed || selector == bytes4(keccak256(bytes(harmless[j])));
            }
            for (uint256 j; j < guarded.length; ++j) {
                listed = listed || selector == bytes4(guarded[j]);
            }
            vm.assertTrue(listed, functions[i]);
        }
    }

    function test_TheCodeCannotCreateDelegateOrSelfDestruct() public view {
        bytes memory code = implementation.code;
        uint256 calls;
        for (uint256 i; i < code.length; ++i) {
            uint8 op = uint8(code[i]);
            vm.assertTrue(op != 0xf0 && op != 0xf5, "CREATE or CREATE2");
            vm.assertTrue(op != 0xf2 && op != 0xf4, "CALLCODE or DELEGATECALL");
            vm.assertTrue(op != 0xff, "SELFDESTRUCT");
            if (op == 0xf1) ++calls;
            // PUSH1 to PUSH32 are followed by data.
            if (op >= 0x60 && op <= 0x7f) i += op - 0x5f;
        }
        vm.assertGe(calls, 3, "the scan sees CALL");
    }

    function assertAdmitted(address caller, bool allowed) private {
        bytes[7] memory calls = guardedCalls();
        for (uint256 i; i < calls.length; ++i) {
            uint256 before = counter.total();
            vm.prank(caller);
            (bool ok, bytes memory output) = address(account).call(calls[i]);
            vm.assertTrue(ok == allowed, "admitted");
            if (!allowed) vm.assertEq(output, reason(REFUSAL), "refusal");
            // The account's fallback accepts any call, so success alone would prove nothing.
            vm.assertEq(counter.total() - before, allowed ? 1 : 0, "hits");
        }
    }

    /// One call of each function that acts as the account. Each hits the counter once.
    function guardedCalls() private view returns (bytes[7] memory calls) {
        address target = address(counter);
        bytes memory data = abi.encodeCall(counter.hit, 9);
        IAccount.Call[] memory batch = new IAccount.Call[](1);
        batch[0] = IAccount.Call(target, 0, data);
        calls[0] = packCall(hit(9));
        calls[1] = abi.encodeCall(account.executeAtomic, hit(9));
        calls[2] = abi.encodeCall(account.executeMeasured, (target, abi.encodeCall(counter.hits, 9), data, false, 0));
        calls[3] = abi.encodeCall(account.simulatePack, (packOf(hit(9)), usualTerms()));
        calls[4] =
            abi.encodeCall(account.tryCall, (IAccount.Entry(0, 0, target, 0, 0), data, ALLOWANCE, KEEP_ALWAYS, 0));
        calls[5] = abi.encodeCall(account.execute, (target, 0, data));
        calls[6] = abi.encodeCall(account.executeBatch, batch);
    }
}
