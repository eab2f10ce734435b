package chain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// translate turns any error of go-ethereum's client into a *NodeError or a *transportError, free of credentials.
func (e *endpoint) translate(err error) error {
	if coded, ok := errors.AsType[rpc.Error](err); ok {
		var data json.RawMessage
		if carrier, ok := coded.(rpc.DataError); ok && carrier.ErrorData() != nil {
			data, _ = json.Marshal(carrier.ErrorData()) // it was JSON a moment ago
		}
		return e.nodeError(coded.ErrorCode(), coded.Error(), data)
	}
	if refusal, ok := errors.AsType[*httpRefusalError](err); ok {
		return e.translateHTTP(refusal)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &transportError{message: "no answer in time", silent: true}
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return &transportError{message: e.redact.Message(err.Error())}
}

func (e *endpoint) translateHTTP(refusal *httpRefusalError) error {
	e.pause(refusal.retryAfter)
	var body struct{ Error *NodeError }
	var failure *NodeError
	switch {
	case json.Unmarshal(refusal.body, &body) == nil && body.Error != nil:
		failure = e.nodeError(body.Error.Code, body.Error.Message, body.Error.Data)
	case refusal.status/100 == 4:
		failure = &NodeError{Code: refusal.status, Message: e.redact.Message(refusal.Error())}
	default:
		return &transportError{message: e.redact.Message(refusal.Error())}
	}
	switch {
	case refusal.status == http.StatusTooManyRequests:
		failure.fault = rateLimited
	case refusal.status == http.StatusPaymentRequired:
		failure.fault = denied
	case refusal.status == http.StatusRequestEntityTooLarge && failure.fault == unrecognised:
		failure.fault = bodyCap
	case refusal.status == http.StatusRequestTimeout, refusal.status/100 == 5 && failure.fault == unrecognised:
		failure.fault = busy
	case failure.fault == unrecognised && (body.Error == nil && refusal.status != http.StatusBadRequest ||
		refusal.status == http.StatusUnauthorized || refusal.status == http.StatusForbidden):
		failure.fault = denied
	}
	return failure
}

func (e *endpoint) nodeError(code int, message string, data json.RawMessage) *NodeError {
	// Older Nethermind gives a failed call one message, and says what happened in the data.
	var detail string
	if code == codeVMError && json.Unmarshal(data, &detail) == nil {
		detail, _, _ = strings.Cut(detail, "0x")
		message = strings.TrimSpace(message + " " + detail)
	}
	failure := &NodeError{Code: code, Message: e.redact.Message(message), fault: classify(code, message)}
	// Revert data is not redacted. It cannot hold the URL, and a path such as /1329 could match inside
	// its hex.
	if returned, found := revertData(data); found && failure.fault == executionFailed {
		failure.Data, _ = json.Marshal(returned) // bytes always encode
	} else if hidden := json.RawMessage(e.redact.Replace(string(data))); json.Valid(hidden) {
		failure.Data = hidden
	}
	var advice struct {
		Rate struct {
			Seconds uint32 `json:"backoff_seconds"`
		}
	}
	if failure.fault == rateLimited && json.Unmarshal(data, &advice) == nil {
		e.pause(min(time.Duration(advice.Rate.Seconds)*time.Second, maxRetryAfter))
	}
	return failure
}

// revertData finds what a failed call returned. geth gives it as the error's data, older Nethermind
// after the word "Reverted", and Hardhat inside an object.
func revertData(data json.RawMessage) (returned hexutil.Bytes, found bool) {
	var text string
	if json.Unmarshal(data, &text) != nil {
		var nested struct{ Data string }
		_ = json.Unmarshal(data, &nested) // a failure need not carry any
		text = nested.Data
	}
	returned, err := hexutil.Decode(text[max(strings.LastIndex(text, " 0x")+1, 0):])
	return returned, err == nil
}

// checkShape fails if a result is not the kind of value that its method returns.
func checkShape(method string, result json.RawMessage) error {
	var ok bool
	switch null := string(result) == "null"; method {
	case "eth_chainId", "eth_gasPrice", "eth_getBalance", "eth_getTransactionCount", "eth_estimateGas":
		ok = !null && json.Unmarshal(result, new(bigQuantity)) == nil
	case "eth_call", "eth_getCode", "eth_getStorageAt":
		ok = bytes.HasPrefix(result, []byte(`"0x`)) && len(bytes.Trim(result[3:], "0123456789abcdefABCDEF")) == len(`"`)
	case "eth_getLogs":
		ok = null || bytes.HasPrefix(result, []byte("["))
	case "eth_getBlockByNumber", "eth_getBlockByHash", "eth_getTransactionReceipt":
		ok = null || bytes.HasPrefix(result, []byte("{"))
	default:
		ok = true
	}
	if ok {
		return nil
	}
	return &NodeError{Message: "the node's answer to " + method + " is malformed", fault: malformed}
}
