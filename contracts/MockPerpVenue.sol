// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

/// @title A toy order venue for the tutorial and the benchmarks
/// @notice It holds no funds and trusts everyone: anyone may move the mark or cancel an order.
contract MockPerpVenue {
    struct Order {
        uint256 seq;
        uint256 qty;
        uint256 fillPx;
        address trader;
        bool cancelled;
    }

    uint256 public markPx;
    /// @notice Counts placements and cancellations, which shows the order they landed in.
    uint256 public landedCount;
    mapping(uint256 orderId => Order) public orders;

    event Placed(uint256 indexed orderId, address indexed trader, uint256 seq, uint256 qty, uint256 fillPx);
    event Cancelled(uint256 indexed orderId, uint256 seq);
    event MarkUpdated(uint256 markPx);

    error Slippage(uint256 limitPx, uint256 markPx);
    error DuplicateOrder(uint256 orderId);
    error UnknownOrder(uint256 orderId);

    constructor(uint256 initialMarkPx) {
        setMark(initialMarkPx);
    }

    /// @notice Buys `qty` at the mark, unless the mark is above `limitPx`.
    function place(uint256 orderId, uint256 qty, uint256 limitPx) external {
        uint256 mark = markPx;
        if (isFilled(orderId)) revert DuplicateOrder(orderId);
        if (limitPx < mark) revert Slippage(limitPx, mark);
        uint256 seq = ++landedCount;
        orders[orderId] = Order(seq, qty, mark, msg.sender, false);
        emit Placed(orderId, msg.sender, seq, qty, mark);
    }

    function cancel(uint256 orderId) external {
        if (!isFilled(orderId)) revert UnknownOrder(orderId);
        orders[orderId].cancelled = true;
        emit Cancelled(orderId, ++landedCount);
    }

    function setMark(uint256 newMarkPx) public {
        markPx = newMarkPx;
        emit MarkUpdated(newMarkPx);
    }

    /// @notice The order's place among all that landed, from 1, or 0 if it was never placed.
    function landingSeq(uint256 orderId) external view returns (uint256) {
        return orders[orderId].seq;
    }

    function isFilled(uint256 orderId) public view returns (bool) {
        return orders[orderId].seq != 0;
    }
}
