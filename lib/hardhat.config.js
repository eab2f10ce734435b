// The tests run Hardhat only as a node, with its defaults.
module.exports = {};
