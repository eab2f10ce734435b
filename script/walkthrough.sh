#!/usr/bin/env bash
# Runs docs/tutorial.md on an Anvil fork of FORK_URL, which is only read.
# The commands are the page's own code blocks, found by the name after "sh".
# Needs lanes, anvil and cast, on PATH or from `make build tools`. Deploying with Forge needs `make tools`.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || -z $1 || ! ${2:-lanes} =~ ^(lanes|forge)$ ]]; then
	echo "usage: $0 FORK_URL [lanes|forge]" >&2
	exit 2
fi
fork_url=$1
deployer=${2:-lanes}
cd "$(dirname "$0")/.."
PATH=$PATH:$PWD/bin:$PWD/lib/bin

blocks() {
	for name; do
		sed -n "/^\`\`\`sh $name\$/,/^\`\`\`\$/p" docs/tutorial.md | grep -v '^```' || {
			echo "docs/tutorial.md has no block named $name" >&2
			return 1
		}
	done
}
start_anvil=$(blocks anvil)
steps=$(blocks account "deploy-$deployer" prepare submit finish)

scratch=$(mktemp -d)
touch "$scratch/anvil.log"
FORK_URL=$fork_url PORT=0 bash -c "exec $start_anvil" >"$scratch/anvil.log" 2>&1 &
anvil=$!
trap 'kill $anvil 2>/dev/null && wait $anvil || true; rm -rf "$scratch"' EXIT

until [[ $(<"$scratch/anvil.log") =~ Listening\ on\ 127\.0\.0\.1:([0-9]+) ]]; do
	if ! kill -0 $anvil 2>/dev/null || ((SECONDS > 120)); then
		# The URL may hold a provider's key.
		echo "Anvil could not start a fork:" >&2
		sed -E 's#(https?|wss?)://[^ )]+#FORK_URL#g' "$scratch/anvil.log" >&2
		exit 1
	fi
	sleep 0.1
done

# The environment beats .env, so an inherited key or endpoint would take the steps to a real chain.
env -i PATH="$PATH" HOME="$scratch" TMPDIR="$scratch" HTTPS_PROXY="${HTTPS_PROXY:-}" \
	FOUNDRY_BROADCAST="$scratch/broadcast" PORT="${BASH_REMATCH[1]}" \
	bash -euvo pipefail <(echo "$steps")
echo "The walkthrough passed, deploying with $deployer."
