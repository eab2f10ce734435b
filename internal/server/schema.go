package server

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/callfile"
)

// Step describes one message of a call. Like Call and Result, it is here for the API's description:
// package callfile does the reading and writing.
type Step struct {
	To       string       `json:"to,omitempty" pattern:"^0x[0-9a-fA-F]{40}$"`
	Value    textOrNumber `json:"value,omitempty" doc:"Wei, or a number with a unit, such as 0.5 ether"`
	Data     string       `json:"data,omitempty" doc:"Calldata in hex"`
	Function string       `json:"function,omitempty" doc:"With args, instead of data" example:"transfer(address,uint256)"`
	Args     arguments    `json:"args,omitzero" doc:"An array, or an object keyed by the names in function"`
}

// Call describes what a client posts.
type Call struct {
	ID string `json:"id" minLength:"1" maxLength:"256" doc:"Chosen by the client. One id never takes effect twice"`
	Intent
}

// Trial describes what a client has simulated.
type Trial struct {
	ID string `json:"id,omitempty" maxLength:"256"`
	Intent
}

// Intent is a call without its id. Its defaults are only in words, because generators make a key with one required.
type Intent struct {
	Step
	Calls     []Step       `json:"calls,omitempty" nullable:"false" doc:"Instead of to: steps that are all or nothing"`
	Order     string       `json:"order,omitempty" maxLength:"256" doc:"Calls that share it run in the order accepted"`
	Gas       textOrNumber `json:"gas,omitempty" doc:"A fixed allowance, instead of a measured one"`
	Simulate  bool         `json:"simulate,omitempty" doc:"With gas, false skips the simulation"`
	Deadline  textOrNumber `json:"deadline,omitempty" doc:"RFC 3339, or Unix seconds"`
	Logs      bool         `json:"logs,omitempty" doc:"False leaves the call's own gas, return value and events out of its result"`
	Priority  string       `json:"priority,omitempty" enum:"normal,high" doc:"High goes in the next bundle, ahead of any backlog"`
	Supersede bool         `json:"supersede,omitempty" doc:"With order: cancel the earlier calls of that key that are not yet signed"`
}

// Result describes what is known of a call.
type Result struct {
	ID       string  `json:"id"`
	Line     *uint64 `json:"line" doc:"Always null: the call came from no file"`
	Status   string  `json:"status" enum:"pending,succeeded,reverted,rejected,expired,cancelled,unknown"`
	Reason   string  `json:"reason" doc:"May hold a contract's text"`
	Tx       *string `json:"tx"`
	Block    *uint64 `json:"block"`
	Lane     *uint64 `json:"lane"`
	Sequence *uint64 `json:"sequence"`
	OpHash   *string `json:"user_op_hash"`

	Batch string  `json:"batch"`
	Time  *string `json:"time" format:"date-time" doc:"Of its block"`
	Gas   *uint64 `json:"gas" doc:"What the call itself used, if it keeps its logs. Otherwise its share of its operation's gas"`
	Fee   *string `json:"fee" doc:"Its share of what its operation cost the account, in wei"`
	URL   *string `json:"url" doc:"Its transaction on the chain's explorer, if one is known"`

	Key        string `json:"key,omitempty" doc:"The name of the send key that posted the call"`
	WaitingFor string `json:"waiting_for,omitempty" doc:"Present while the call is pending"`

	Output          string `json:"output,omitempty" doc:"What the call returned, in hex, up to 1,024 bytes. Like the fields below, it is present once a call that keeps its logs has run"`
	Logs            []Log  `json:"logs,omitempty" nullable:"false" doc:"The events that the call caused, in any contract"`
	OutputTruncated bool   `json:"output_truncated,omitempty" doc:"True if output is only the start of what was returned"`
	OutputSize      uint64 `json:"output_size,omitempty" doc:"How many bytes the call returned"`
}

// Listed describes a call in a listing: its result, and what it asked for. Its time is that of its last change
// until it has a block.
type Listed struct {
	Result
	ChainID uint64   `json:"chain_id"`
	Targets []string `json:"targets,omitempty" nullable:"false" doc:"Where its steps go, unless it is one transfer"`

	Recipient string  `json:"recipient,omitempty" doc:"Like the fields below, it is present if the call is one transfer of coins or tokens"`
	Asset     string  `json:"asset,omitempty" doc:"The token's address, or native"`
	Symbol    string  `json:"symbol,omitempty" doc:"May hold a contract's text"`
	Amount    *string `json:"amount,omitempty" nullable:"true" doc:"In whole tokens. It is null if the token's decimals are not known"`
	BaseUnits string  `json:"base_units,omitempty" doc:"In place of an amount that is null"`
	Received  *string `json:"received,omitempty" nullable:"true" doc:"What the recipient got, if that is known"`
	TokenID   string  `json:"token_id,omitempty"`
	From      string  `json:"from,omitempty" doc:"Whose tokens were paid, if not the account's"`

	Name  string            `json:"name,omitempty" doc:"The person that a file's row names"`
	Notes map[string]string `json:"notes,omitempty" doc:"The other columns of a file's row"`
}

// Log describes an event.
type Log struct {
	Address string                     `json:"address"`
	Topics  []string                   `json:"topics" nullable:"false" maxItems:"4"`
	Data    string                     `json:"data" doc:"In hex"`
	Event   string                     `json:"event,omitempty" doc:"The event's name, if it is a standard token event or one of the service's ABIs declares it"`
	Args    map[string]json.RawMessage `json:"args,omitempty" doc:"With event: its arguments by name. Numbers are decimal strings"`
}

// Probe is the answer of a probe that passes.
type Probe struct {
	Status string `json:"status"`
}

// record is one result on the wire.
type record struct{ callfile.Record }

func (record) Schema(schemas huma.Registry) *huma.Schema {
	return schemas.Schema(reflect.TypeFor[Result](), true, "")
}

// listed is one call of a listing on the wire.
type listed struct{ callfile.Record }

func (listed) Schema(schemas huma.Registry) *huma.Schema {
	return schemas.Schema(reflect.TypeFor[Listed](), true, "")
}

// shaped has the shape of the request: an array for an array.
type shaped[T, Schema any] struct {
	items   []T
	isArray bool
}

type results = shaped[callfile.Record, Result]

func (s shaped[T, Schema]) MarshalJSON() ([]byte, error) {
	if s.isArray {
		return json.Marshal(s.items)
	}
	return json.Marshal(s.items[0])
}

func (shaped[T, Schema]) Schema(schemas huma.Registry) *huma.Schema {
	return oneOrMany[Schema](schemas)
}

// These describe the keys that take more than one type.
type (
	textOrNumber string
	arguments    struct{}
)

func (textOrNumber) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}

func (arguments) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeArray, Items: &huma.Schema{}}, {Type: huma.TypeObject, AdditionalProperties: true}}}
}

func oneOrMany[T any](schemas huma.Registry) *huma.Schema {
	one := schemas.Schema(reflect.TypeFor[T](), true, "")
	return &huma.Schema{OneOf: []*huma.Schema{one, {Type: huma.TypeArray, Items: one, MinItems: new(1), MaxItems: new(maxCallsPerRequest)}}}
}

func jsonResponse(description string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}}
}
