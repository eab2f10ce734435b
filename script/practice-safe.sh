#!/usr/bin/env bash
# Stands in for Safe's web app in docs/payroll.md, with a real Safe 1.4.1 on `lanes devnet`.
# Its one owner is the devnet's own account, from the devnet.env in this directory. Needs `make tools`.
set -euo pipefail

lib=$(dirname "$0")/../lib
token=0x7e57000000000000000000000000000000000001
none=0x0000000000000000000000000000000000000000

usage() {
	echo "usage: $0 create | send SAFE ADDRESS COINS | approve SAFE SPENDER TOKENS" >&2
	exit 2
}

# With its log on, cast sometimes reports a poll that its own exit cut short.
cast() { RUST_LOG=off "$lib/bin/cast" "$@"; }

# transact sends from the owner, and prints the address of any contract that it created.
transact() {
	cast send --private-key "$TRADER_PRIVATE_KEY" --json "$@" | node -p '
		const receipt = JSON.parse(fs.readFileSync(0));
		if (Number(receipt.status) !== 1) throw "the transaction reverted";
		receipt.contractAddress'
}

bytecode() {
	node -p 'JSON.parse(fs.readFileSync(0)).bytecode' <"$lib/node_modules/@safe-global/safe-contracts/build/artifacts/contracts/$1"
}

create() {
	local singleton safe
	singleton=$(transact --create "$(bytecode Safe.sol/Safe.json)")
	safe=$(transact --create "$(bytecode proxies/SafeProxy.sol/SafeProxy.json)" 'constructor(address)' "$singleton")
	transact "$safe" 'setup(address[],uint256,address,bytes,address,address,uint256,address)' "[$owner]" 1 $none 0x $none $none 0 $none >/dev/null
	transact "$safe" --value 100ether >/dev/null
	transact $token 'mint(address,uint256)' "$safe" 5000000ether >/dev/null
	echo "$safe"
}

# execute SAFE TO WEI DATA has the Safe make a call. An owner who sends the transaction need only be
# named, by a signature whose r is that owner and whose v is 1.
execute() {
	transact "$1" 'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)' \
		"$2" "$3" "$4" 0 0 0 0 $none $none "$(cast abi-encode 'f(address,uint256)' "$owner" 0)01" >/dev/null
}

[[ $*/$# == create/1 || ${1:-}/$# =~ ^(send|approve)/4$ ]] || usage
if [[ ! -f devnet.env ]]; then
	echo "there is no devnet.env in this directory: start \`lanes devnet --write-env devnet.env\` here first" >&2
	exit 2
fi
source ./devnet.env
export ETH_RPC_URL=$LANES_RPC_URL
owner=$(cast wallet address "$TRADER_PRIVATE_KEY")

if [[ $1 == create ]]; then
	create
	exit
fi
wei=$(cast to-wei "${4//,/}")
if [[ $1 == send ]]; then
	execute "$2" "$3" "$wei" 0x
	echo "The Safe sent $4 coins to $3."
else
	execute "$2" $token 0 "$(cast calldata 'approve(address,uint256)' "$3" "$wei")"
	echo "The Safe allows $3 to pay out $4 TEST."
fi
