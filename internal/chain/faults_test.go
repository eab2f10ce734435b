package chain

import (
	"net/url"
	"strings"
	"testing"
	"unicode"

	"github.com/sei-lanes/lanes/internal/redact"
)

func TestEachWordingOfARefusedSend(t *testing.T) {
	for want, messages := range map[Class][]string{
		AlreadyKnown: {
			"already known", "tx already exists in cache", "duplicate tx", "transaction already imported",
			"AlreadyKnown", "existing txn with same hash", "Known transaction",
		},
		NonceUsed: {
			"nonce too low: next nonce 5, tx nonce 4", "nonce too low: address 0x01, tx: 4 state: 5", "Nonce too low",
			": incorrect account sequence", "nonce too old", "OldNonce", "bad nonce: got 4, want 5",
		},
		NonceGap: {
			"nonce too high: address 0x01, tx: 9 state: 5", "bad nonce: got 9, want 5", "nonce too far in future",
			"delegation nonce gap", "NonceGap", "gapped-nonce tx from delegated accounts",
		},
		ReplacementUnderpriced: {
			"replacement transaction underpriced", "tx with this nonce already in mempool", "ReplacementNotAllowed",
			"could not replace existing tx",
		},
		Underpriced: {
			"max fee per gas less than block base fee", ": insufficient fee", "transaction gas price below minimum",
			"transaction underpriced", "priority not high enough for mempool", "FeeTooLow", "underpriced", "fee too low",
			"transaction priority fee below minimum required priority fee", "Gas price below current base fee",
			"Gas price below configured minimum gas price",
			"Transaction maxFeePerGas (1) is too low for the next block, which has a baseFeePerGas of 875000000",
		},
		InsufficientFunds: {
			"insufficient funds for gas * price + value", ": insufficient funds", "Insufficient funds for gas * price + value",
			"Upfront gas cost exceeds account balance",
			"Sender doesn't have enough funds to send tx. The max upfront cost is: 10000000000000000 and the sender's balance is: 0.",
		},
		GasTooLow: {
			"intrinsic gas too low", "insufficient gas for floor data gas cost", ": unknown", "IntrinsicGas",
			"Intrinsic gas exceeds gas limit",
		},
		OverLimit: {
			"exceeds block gas limit", "transaction gas limit too high", ": out of gas", "gas wanted exceeds max gas",
			"intrinsic gas too high -- tx.gas_limit > env.block.gas_limit", "exceeds max transaction gas limit",
			"gas limit too high", "gas limit reached", "gas limit is too high", "oversized data", "tx too large",
			"transaction too large", "Transaction fee cap exceeded", "tx fee (1.20 ether) exceeds the configured cap (1.00 ether)",
		},
		Forbidden: {
			"invalid sender: invalid chain id for signer", "invalid chain id for signer", ": invalid chain-id",
			"transaction sender is not on the whitelist", "publishing transactions not supported by this endpoint",
		},
		Transient: {
			"txpool is full", "context deadline exceeded", "mempool full", "mempool is full", "sub-pool is full",
			"node is syncing", "sequencer temporarily not available", "sequencer internal error",
			"currently not accepting transactions due to expected surplus being below threshold",
			"failed to publish transaction to any of the forwarding targets", "request timed out",
			"in-flight transaction limit reached for delegated accounts", "authority already reserved",
			"future transaction tries to replace pending", "Transaction confirmation timeout",
			"daily request count exceeded, request rate limited", "request limit reached", "credits limited",
		},
		Unrecognised: {"internal error", "auth list cannot be empty", "unknown transaction", "rpc: unknown thing", "execution reverted"},
	} {
		for _, message := range messages {
			if got := classify(-32000, message).class(); got != want {
				t.Errorf("%q is %v, want %v", message, got, want)
			}
		}
	}
}

func TestEachWordingOfARefusedRead(t *testing.T) {
	for want, messages := range map[fault][]string{
		busy: {
			"eth_call rejected due to rate limit: server busy", "server too busy", "server I/O saturated", "system overloaded",
		},
		rateLimited: {"batch rate limit exceeded"},
		lagging: {
			"header not found", "block 9 is after latest available block 8", "height 9 is not yet available",
			"block range extends beyond current head block", "BlockOutOfRangeError: block height is 8 but requested was 9",
			"transaction indexing is in progress", "failed to find transaction in block", "unknown block",
		},
		pruned:   {"height 3 has been pruned", "block 3 is before earliest available block 90"},
		batchCap: {"batch too large", "maximum 10 calls in 1 batch", "response too large"},
		logCap: {
			"block range too large (3000), maximum allowed is 2000 blocks", "query matches too many logs",
			"exceed maximum block range 5000", "query returned more than 10000 results", "Try with this block range [0x1, 0x9]",
			"this block range should work: [0x1, 0x9]", "eth_getLogs is limited to a 10,000 range", "block range is too wide",
			"query exceeds max block range 1000", "query exceeds max results 20000", "Block range limit exceeded",
			"logs matched by query exceeds limit of 10000", "backend response too large", "query timeout exceeded",
		},
		outOfGas:        {"gas required exceeds allowance (10000000)", "out of gas", "EVM error OutOfGas"},
		executionFailed: {"execution reverted: rate limit: nonce too low", "invalid opcode: INVALID", "EVM error InvalidFEOpcode"},
		missingMethod:   {"the method eth_feeHistory does not exist/is not available", "Method not found", "limit exceeded"},
	} {
		for _, message := range messages {
			// Besu uses this code for caps, and Infura for rate limits.
			if got := classify(codeLimitExceeded, message); got != want {
				t.Errorf("%q is fault %d, want %d", message, got, want)
			}
		}
	}
	if classify(429, "slow down") != rateLimited || classify(codeReverted, "txpool is full") != executionFailed {
		t.Error("codes 429 and 3 must speak for themselves")
	}
}

func TestCapBelow(t *testing.T) {
	for _, c := range []struct {
		message       string
		refused, want uint64
	}{
		{"maximum 10 calls in 1 batch", 14, 10},
		{"maximum 1 calls in 1 batch", 3, 1},
		{"block range too large (3000), maximum allowed is 2000 blocks", 3000, 2000},
		{"limited to a 1,000 range", 2000, 1000},
		{"query returned more than 10000 results. Try [0x10, 0x20]", 2000, 1000},
		{"batch too large", 2, 1},
	} {
		if got := capBelow(c.message, c.refused); got != c.want {
			t.Errorf("capBelow(%q, %d) = %d, want %d", c.message, c.refused, got, c.want)
		}
	}
}

func FuzzNodeMessage(f *testing.F) {
	f.Add("bad nonce: got 1, want 99999999999999999999 \x1b[2J", uint64(7))
	f.Add("exceeds the configured cap (0.00 ether) s3cretKey\n", uint64(1))
	redactor := redact.New(&url.URL{Path: "/v2/s3cretKey"})
	f.Fuzz(func(t *testing.T, message string, refused uint64) {
		_ = classify(0, message).class().String()
		if got := capBelow(message, refused); got == 0 || refused > 1 && got >= refused {
			t.Errorf("a cap of %d makes no progress from %d", got, refused)
		}
		shown := redactor.Message(message)
		if strings.Contains(shown, "s3cretKey") || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("%q is not fit to show", shown)
		}
	})
}
