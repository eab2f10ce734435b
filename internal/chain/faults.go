package chain

import (
	"errors"
	"net/http"
	"strings"
)

// fault is what a node's error means, whichever method was called.
type fault uint8

const (
	unrecognised fault = iota
	malformed          // a result of the wrong kind
	executionFailed
	outOfGas
	rateLimited
	busy // worth asking again as it is
	lagging
	pruned
	missingMethod
	denied // the gateway turned the request away, as for a wrong key or path
	batchCap
	bodyCap
	logCap
	gasCap
	bytesCap
	feeCap
	alreadyKnown
	nonceUsed
	nonceGap
	belowBaseFee
	tipTooLow
	replacementUnderpriced
	noFunds
	gasTooLow
	forbidden
)

// errorPhrases is the one table of nodes' error messages. The first row with a phrase in the
// lower-cased message wins, and ^ and $ stand for the message's two ends. Error codes are of little
// use, because nodes disagree on them.
var errorPhrases = []struct {
	fault   fault
	class   Class // what it means for a send
	phrases []string
}{
	// This row is first because a revert reason is a contract's own text, and may hold any phrase
	// below.
	{executionFailed, Unrecognised, []string{"revert"}},
	// Sei calls it a rate limit when all its simulation slots are taken, which fewer requests would not mend.
	{busy, Transient, []string{"server busy", "server too busy", "server i/o saturated", "system overloaded"}},
	{rateLimited, Transient, []string{
		"rate limit", "rate-limit", "too many requests", "request limit", "request count exceeded", "credits limited",
		"compute units", "exceeded the quota",
	}},
	{alreadyKnown, AlreadyKnown, []string{
		"already known", "alreadyknown", "tx already exists in cache", "duplicate tx", "already imported",
		"existing txn with same hash", "^known transaction",
	}},
	{replacementUnderpriced, ReplacementUnderpriced, []string{
		"replacement transaction underpriced", "nonce already in mempool", "could not replace existing",
		"replacementnotallowed",
	}},
	{nonceUsed, NonceUsed, []string{"nonce too low", "incorrect account sequence", "nonce too old", "oldnonce"}},
	{nonceGap, NonceGap, []string{
		"nonce too high", "bad nonce", "nonce too far in future", "nonce gap", "noncegap", "gapped-nonce",
	}},
	{feeCap, OverLimit, []string{"exceeds the configured cap", "transaction fee cap exceeded"}},
	{belowBaseFee, Underpriced, []string{
		"less than block base fee", "below current base fee", "too low for the next block", "insufficient fee", "fee too low", "feetoolow",
	}},
	{tipTooLow, Underpriced, []string{"underpriced", "gas price below", "priority not high enough", "priority fee below minimum"}},
	{noFunds, InsufficientFunds, []string{"insufficient funds", "exceeds account balance", "have enough funds"}},
	{gasCap, OverLimit, []string{
		"exceeds block gas limit", "gas limit too high", "gas limit is too high", "intrinsic gas too high",
		"gas wanted exceeds max gas", "exceeds max transaction gas limit", "gas limit reached", "gas cap", "is greater than the cap",
		"execution aborted (timeout",
	}},
	{outOfGas, OverLimit, []string{"out of gas", "outofgas", "gas required exceeds"}},
	{gasTooLow, GasTooLow, []string{
		"intrinsic gas too low", "floor data gas", "intrinsicgas", "intrinsic gas exceeds gas limit", ": unknown$",
		"transaction requires at least", "transaction requires gas floor",
	}},
	{executionFailed, Unrecognised, []string{
		"evm error", "invalid opcode", "invalid jump", "stack underflow", "stack limit reached", "write protection",
		"return data out of bounds", "max call depth", "vm execution error", "vm exception",
	}},
	{bytesCap, OverLimit, []string{"oversized data", "tx too large", "transaction too large"}},
	{bodyCap, OverLimit, []string{"entity too large", "content length too large", "payload too large", "body too large"}},
	{forbidden, Forbidden, []string{
		"invalid chain id", "invalid chain-id", "invalid sender", "not on the whitelist",
		"publishing transactions not supported", "only replay-protected", "transaction type not supported",
		"incompatible eip-155",
	}},
	{pruned, Unrecognised, []string{
		"pruned", "before earliest available", "missing trie node", "historical state", "state is not available",
	}},
	{lagging, Transient, []string{
		"header not found", "header for hash not found", "unknown block", "block not found", "after latest available block",
		"is not yet available", "beyond current head", "blockoutofrange", "invalid block range", "indexing is in progress",
		"failed to find transaction in block", "node is syncing", "resource not found",
	}},
	{logCap, Unrecognised, []string{
		"block range", "query returned more than", "limited to a", "query exceeds max", "too many logs",
		"logs matched by query", "backend response too large", "range limit", "query timeout",
	}},
	{batchCap, Transient, []string{"batch", "response too large"}},
	{missingMethod, Forbidden, []string{
		"method not found", "does not exist/is not available", "unsupported method", "method not supported",
		"method not allowed",
		// BSC's own endpoints say only this of a method that is turned off.
		"^limit exceeded$",
	}},
	{busy, Transient, []string{
		"pool is full", "mempool full", "context deadline exceeded", "temporarily not available",
		"not accepting transactions", "sequencer internal error", "failed to publish transaction", "timed out", "timeout",
		"in-flight transaction limit", "authority already reserved", "future transaction tries to replace",
		"try again", "service unavailable",
	}},
}

// The JSON-RPC codes that mean the same everywhere.
const (
	codeReverted       = 3
	codeInvalidRequest = -32600
	codeNoMethod       = -32601
	codeLimitExceeded  = -32005
	codeVMError        = -32015
)

func classify(code int, message string) fault {
	if code == codeReverted {
		return executionFailed
	}
	text := "^" + strings.ToLower(strings.TrimSpace(message)) + "$"
	for _, row := range errorPhrases {
		for _, phrase := range row.phrases {
			if strings.Contains(text, phrase) {
				return refine(row.fault, text)
			}
		}
	}
	switch code {
	case http.StatusTooManyRequests, codeLimitExceeded:
		return rateLimited
	case codeNoMethod:
		return missingMethod
	}
	return unrecognised
}

// refine tells apart the two meanings of Sei's "bad nonce: got N, want N".
func refine(f fault, text string) fault {
	if _, detail, found := strings.Cut(text, "bad nonce"); found && f == nonceGap {
		if n := numbersIn(detail); len(n) == 2 && n[0] < n[1] {
			// The mempool has admitted a transaction with this nonce. It may be this very one, and may
			// not have run yet.
			return nonceUsed
		}
	}
	return f
}

func (f fault) class() Class {
	for _, row := range errorPhrases {
		if row.fault == f {
			return row.class
		}
	}
	return Unrecognised
}

// faultOf is unrecognised for every error but a node's.
func faultOf(err error) fault {
	if refusal, ok := errors.AsType[*NodeError](err); ok {
		return refusal.fault
	}
	return unrecognised
}
