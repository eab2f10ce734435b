package doctor

import (
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// EmptyCall is a list of one call, which carries no coins and no data. Its JSON is enough to make it again.
type EmptyCall struct {
	To   common.Address `json:"to"`
	Made time.Time      `json:"made"`
}

// Len is one.
func (EmptyCall) Len() int { return 1 }

// Call has an id that no earlier one had.
func (e EmptyCall) Call(int) *call.Call {
	return &call.Call{ID: fmt.Sprint("doctor-", e.Made.UnixMilli()), Steps: []call.Step{{To: e.To}}}
}
