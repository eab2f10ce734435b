// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title A worthless ERC-20 for development chains, which anyone may mint
contract TestToken is ERC20 {
    uint8 private immutable DECIMALS;

    constructor(uint8 tokenDecimals) ERC20("Test Token", "TEST") {
        DECIMALS = tokenDecimals;
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    function decimals() public view override returns (uint8) {
        return DECIMALS;
    }
}
