package callfile

import (
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
)

// Trace is a call.Trace in the form that users see.
type Trace struct {
	Gas    uint64        `json:"gas"`
	Output hexutil.Bytes `json:"output"`
	Logs   []Log         `json:"logs"`
	// If the output is truncated, Output is the start of the OutputSize bytes that the call returned.
	OutputTruncated bool   `json:"output_truncated"`
	OutputSize      uint64 `json:"output_size"`
}

// Log is an event in the form that users see.
type Log struct {
	Address string        `json:"address"` // with its checksum
	Topics  []common.Hash `json:"topics"`
	Data    hexutil.Bytes `json:"data"`
	// These are set if an ABI declares the event.
	Event string      `json:"event,omitempty"`
	Args  *abis.Value `json:"args,omitempty"`
}

// TraceOf is nil unless the call asked for its logs and has run.
func TraceOf(result call.Result, known *abis.Set) *Trace {
	if result.Effects == nil || result.Effects.Trace == nil {
		return nil
	}
	ran := result.Effects.Trace
	trace := &Trace{
		Gas: ran.Gas, Output: ran.Output, Logs: make([]Log, len(ran.Logs)),
		OutputTruncated: ran.OutputSize > uint64(len(ran.Output)), OutputSize: ran.OutputSize,
	}
	for i, log := range ran.Logs {
		trace.Logs[i] = Log{Address: log.Address.Hex(), Topics: append([]common.Hash{}, log.Topics...), Data: log.Data} // no topics is [], not null
		if event, ok := known.Event(log.Topics, log.Data); ok {
			trace.Logs[i].Event, trace.Logs[i].Args = event.Name, &event.Args
		}
	}
	return trace
}

// addCells adds all but the gas, which every record has. The cells of a nil trace are empty.
func (t *Trace) addCells(row *Cells) {
	var texts [4]string
	if t != nil {
		logs, _ := SafeJSON(t.Logs) // none of its fields can fail
		texts = [4]string{t.Output.String(), string(logs), strconv.FormatBool(t.OutputTruncated), strconv.FormatUint(t.OutputSize, 10)}
	}
	for i, column := range [4]string{"output", "logs", "output_truncated", "output_size"} {
		row.Plain(column, texts[i])
	}
}
