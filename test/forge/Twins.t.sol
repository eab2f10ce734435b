// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {TestToken} from "../../contracts/TestToken.sol";
import {vm} from "../../script/Cheats.sol";
import {FalseToken, SilentToken} from "../fixtures/Tokens.sol";
import "./Encoding.sol";
import {IAccount} from "./IAccount.sol";
import {Stateful} from "./Stateful.sol";

/// Two accounts make the same payouts, one in runs and one in plain entries. Each has its own payees.
contract TwinsTest is Stateful {
    struct Payout {
        uint8 payee;
        uint8 amount;
    }

    uint256 private constant PAYEES = 4;
    /// The asset after the tokens.
    uint256 private constant COINS = 3;

    IAccount[2] private twins;
    address[COINS] private tokens;

    function setUp() public override {
        super.setUp();
        tokens = [address(new TestToken(6)), address(new SilentToken()), address(new FalseToken())];
        for (uint256 side; side < 2; ++side) {
            twins[side] = IAccount(vm.addr(KEY + 1 + side));
            delegate(address(twins[side]), implementation);
            // This payee refuses coins.
            vm.etch(payeeOf(side, 0), address(counter).code);
        }
        for (uint8 asset; asset <= COINS; ++asset) {
            fund(asset, 600);
        }
    }

    function invariant_TheTwinsAndTheirPayeesHoldTheSame() public view {
        vm.assertEq(holdings(0), holdings(1), "holdings");
    }

    function fund(uint8 asset, uint16 amount) public {
        (asset, amount) = (asset % uint8(COINS + 1), amount % 1_000);
        for (uint256 side; side < 2; ++side) {
            address twin = address(twins[side]);
            if (asset == COINS) vm.deal(twin, twin.balance + amount);
            else TestToken(tokens[asset]).mint(twin, amount);
        }
    }

    function pay(uint8 asset, Payout[6] memory payouts) external {
        payOn(PLENTY, asset, payouts);
    }

    /// The run may stop early, and then the twin makes only the payouts that ran.
    function payShortOfGas(uint24 gas, uint8 asset, Payout[6] memory payouts) external {
        payOn(ALLOWANCE + gas % 150_000, asset, payouts);
    }

    function actions() internal pure override returns (bytes4[] memory list) {
        list = new bytes4[](3);
        (list[0], list[1], list[2]) = (this.fund.selector, this.pay.selector, this.payShortOfGas.selector);
    }

    function payOn(uint256 gas, uint256 asset, Payout[6] memory payouts) private {
        asset %= COINS + 1;
        account = twins[0];
        Summary memory got = runOn(gas, asRun(payoutRun(0, asset, payouts)));
        if (gas == PLENTY) vm.assertEq(got.ran, payouts.length, "ran");
        account = twins[1];
        Summary memory want = runOn(PLENTY, join(asEntries(payoutRun(1, asset, payouts)), got.ran));
        vm.assertEq(got.failures.length, want.failures.length, "failures");
        for (uint256 i; i < got.failures.length; ++i) {
            (Failure memory a, Failure memory b) = (got.failures[i], want.failures[i]);
            // The rest of an error may name the account.
            vm.assertTrue(a.position == b.position && a.outcome == b.outcome, "failure");
            vm.assertTrue(a.output.length == b.output.length && bytes4(a.output) == bytes4(b.output), "its error");
        }
    }

    function payoutRun(uint256 side, uint256 asset, Payout[6] memory payouts) private view returns (Run memory run) {
        run = Run(HAS_TARGET, ALLOWANCE, address(0), 0, "", Range(12, 20), Range(63, 1), new bytes[](payouts.length));
        if (asset != COINS) {
            (run.flags, run.target) = (HAS_TARGET | NEEDS_TRUE, tokens[asset]);
            run.data = abi.encodeCall(SilentToken.transfer, (address(0), 0));
            (run.first.offset, run.second.offset) = (64 + 4 + 12, 64 + 4 + 63);
        }
        for (uint256 i; i < payouts.length; ++i) {
            run.rows[i] = abi.encodePacked(payeeOf(side, payouts[i].payee % PAYEES), payouts[i].amount);
        }
    }

    function holdings(uint256 side) private view returns (bytes memory out) {
        (, uint64 tally,) = twins[side].writer();
        out = abi.encode(tally);
        for (uint256 i; i <= PAYEES; ++i) {
            address holder = i == PAYEES ? address(twins[side]) : payeeOf(side, i);
            out = abi.encodePacked(out, holder.balance);
            for (uint256 asset; asset < COINS; ++asset) {
                out = abi.encodePacked(out, TestToken(tokens[asset]).balanceOf(holder));
            }
        }
    }

    function payeeOf(uint256 side, uint256 index) private pure returns (address) {
        return address(bytes20(keccak256(abi.encode(side, index))));
    }
}
