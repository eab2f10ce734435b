#!/bin/sh
# Pays once and prints the outcome. Usage: curl.sh ID RECIPIENT
set -eu

# The token goes through standard input, so that other users cannot see it in the process list.
printf 'Authorization: Bearer %s' "$LANES_API_TOKEN" |
	curl --silent --show-error --fail-with-body --retry 30 --retry-connrefused --header @- \
		--header 'Content-Type: application/json' \
		--data "{\"id\": \"$1\", \"to\": \"$2\", \"value\": \"0.01 ether\"}" \
		"$LANES_URL/v1/calls?wait=true"
