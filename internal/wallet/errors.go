package wallet

import (
	"strings"

	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

// The codes that this endpoint adds. Clients act on them, and may repeat a request that gets some of them.
// So a send fails only if it is certain that nothing was accepted.
const (
	codeReverted = 3 // geth's, with the revert data

	// EIP-1474
	codeUnavailable   = -32002
	codeRejected      = -32003
	codeUnsupported   = -32004
	codeLimitExceeded = -32005

	// EIP-1193
	codeUnauthorized = 4100

	// EIP-5792
	codeUnsupportedCapability = 5700
	codeUnsupportedChain      = 5710
	codeRepeatedID            = 5720
	codeUnknownID             = 5730
	codeBatchTooLarge         = 5740
)

func invalid(format string, args ...any) error {
	return jsonrpc.Errorf(jsonrpc.CodeInvalidParams, format, args...)
}

// unavailable keeps the cause to the log, because it names hosts and paths.
func (e *Endpoint) unavailable(message string, cause error) error {
	e.log.Debug("cannot answer a wallet", "problem", message, "cause", cause)
	return jsonrpc.Errorf(codeUnavailable, "%s", message)
}

// unsupported says why there is no such method, where a user may wonder.
func unsupported(method string) error {
	switch {
	case strings.HasPrefix(method, "eth_sendRaw"):
		return jsonrpc.Errorf(codeUnsupported, "this endpoint takes no signed transactions; give the client the account's address "+
			"in place of a private key, so that it uses eth_sendTransaction")
	case strings.HasPrefix(method, "eth_sign"), strings.HasPrefix(method, "personal_sign"), strings.HasPrefix(method, "wallet_sign"):
		return jsonrpc.Errorf(codeUnsupported, "this endpoint signs nothing for its clients, because a signature could spend outside the policy")
	}
	return jsonrpc.NoMethod(method)
}
