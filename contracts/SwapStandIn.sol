// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {ERC20, IERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";

interface IFactory {
    function getPair(address tokenA, address tokenB) external view returns (IPair);
    function createPair(address tokenA, address tokenB) external returns (IPair);
}

interface IPair {
    function getReserves() external view returns (uint112 reserve0, uint112 reserve1, uint32 updatedAt);
    function mint(address to) external returns (uint256 liquidity);
    function swap(uint256 amount0Out, uint256 amount1Out, address to, bytes calldata data) external;
}

/// @title Stands in for WSEI on development chains
contract WrappedSei is ERC20("Wrapped SEI", "WSEI") {
    function deposit() external payable {
        _mint(msg.sender, msg.value);
    }

    function withdraw(uint256 amount) external {
        _burn(msg.sender, amount);
        Address.sendValue(payable(msg.sender), amount);
    }
}

/// @title Stands in for the DragonSwap V1 router on development chains
/// @notice It has the functions that `lanes swap` calls, over real Uniswap V2 pairs. It swaps
/// through one pair only, and adds liquidity only to an empty one.
contract SwapRouter {
    using SafeERC20 for IERC20;

    IFactory public immutable factory;
    WrappedSei public immutable WSEI;

    constructor(IFactory pairFactory, WrappedSei wrapped) {
        (factory, WSEI) = (pairFactory, wrapped);
    }

    modifier until(uint256 deadline) {
        require(block.timestamp <= deadline, "SwapRouter: EXPIRED");
        _;
    }

    receive() external payable {
        require(msg.sender == address(WSEI), "SwapRouter: NOT_WSEI");
    }

    /// @dev An empty pair takes both amounts whole, so the two minimums have nothing to guard.
    function addLiquiditySEI(address token, uint256 amount, uint256, uint256, address to, uint256 deadline)
        external
        payable
        until(deadline)
        returns (uint256 amountToken, uint256 amountSEI, uint256 liquidity)
    {
        IPair pair = factory.getPair(token, address(WSEI));
        if (address(pair) == address(0)) pair = factory.createPair(token, address(WSEI));
        (uint256 reserve,,) = pair.getReserves();
        require(reserve == 0, "SwapRouter: PAIR_NOT_EMPTY");
        IERC20(token).safeTransferFrom(msg.sender, address(pair), amount);
        _wrapFor(pair);
        return (amount, msg.value, pair.mint(to));
    }

    function swapExactSEIForTokens(uint256 amountOutMin, address[] calldata path, address to, uint256 deadline)
        external
        payable
        until(deadline)
        returns (uint256[] memory amounts)
    {
        require(path[0] == address(WSEI), "SwapRouter: INVALID_PATH");
        IPair pair;
        (pair, amounts) = _quote(msg.value, amountOutMin, path);
        _wrapFor(pair);
        _take(pair, amounts[1], path, to);
    }

    function swapExactTokensForSEI(
        uint256 amountIn,
        uint256 amountOutMin,
        address[] calldata path,
        address to,
        uint256 deadline
    ) external until(deadline) returns (uint256[] memory amounts) {
        require(path[1] == address(WSEI), "SwapRouter: INVALID_PATH");
        IPair pair;
        (pair, amounts) = _quote(amountIn, amountOutMin, path);
        IERC20(path[0]).safeTransferFrom(msg.sender, address(pair), amountIn);
        _take(pair, amounts[1], path, address(this));
        WSEI.withdraw(amounts[1]);
        Address.sendValue(payable(to), amounts[1]);
    }

    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory amounts) {
        (, amounts) = _quote(amountIn, 0, path);
    }

    /// @dev The constant product, less the pair's fee of 0.3%.
    function _quote(uint256 amountIn, uint256 amountOutMin, address[] calldata path)
        private
        view
        returns (IPair pair, uint256[] memory amounts)
    {
        require(path.length == 2, "SwapRouter: INVALID_PATH");
        pair = factory.getPair(path[0], path[1]);
        (uint256 reserveIn, uint256 reserveOut,) = pair.getReserves();
        if (path[0] > path[1]) (reserveIn, reserveOut) = (reserveOut, reserveIn);
        amounts = new uint256[](2);
        amounts[0] = amountIn;
        amounts[1] = amountIn * 997 * reserveOut / (reserveIn * 1000 + amountIn * 997);
        require(amounts[1] >= amountOutMin, "SwapRouter: INSUFFICIENT_OUTPUT_AMOUNT");
    }

    function _wrapFor(IPair pair) private {
        WSEI.deposit{value: msg.value}();
        IERC20(WSEI).safeTransfer(address(pair), msg.value);
    }

    function _take(IPair pair, uint256 amountOut, address[] calldata path, address to) private {
        if (path[0] < path[1]) pair.swap(0, amountOut, to, "");
        else pair.swap(amountOut, 0, to, "");
    }
}
