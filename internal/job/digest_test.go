package job

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

func TestAPlanCoversAllThatACallWouldDo(t *testing.T) {
	hashAfter := func(change func(*call.Call)) [32]byte {
		c := &call.Call{ID: "a", Steps: []call.Step{{To: common.Address{1}, Data: []byte{1, 2}}}}
		change(c)
		return hashCall(c)
	}
	original := hashAfter(func(*call.Call) {})
	for field, change := range map[string]func(*call.Call){
		"id":              func(c *call.Call) { c.ID = "b" },
		"target":          func(c *call.Call) { c.Steps[0].To[19] = 1 },
		"value":           func(c *call.Call) { c.Steps[0].Value = big.NewInt(1) },
		"data":            func(c *call.Call) { c.Steps[0].Data = []byte{1, 2, 0} },
		"steps":           func(c *call.Call) { c.Steps = append(c.Steps, call.Step{}) },
		"order":           func(c *call.Call) { c.ID, c.Order = "", "a" },
		"gas":             func(c *call.Call) { c.Gas = 1 },
		"deadline":        func(c *call.Call) { c.Deadline = 1 },
		"skip_simulation": func(c *call.Call) { c.SkipSimulation = true },
		"logs":            func(c *call.Call) { c.Logs = true },
	} {
		if hashAfter(change) == original {
			t.Errorf("a plan does not cover a call's %s", field)
		}
	}
	if hashAfter(func(c *call.Call) { c.Steps[0].NeedsCode = true }) != original {
		t.Error("a plan changes once a call's target is deployed")
	}
}

func FuzzParsePlanDigest(f *testing.F) {
	for _, seed := range []string{"", "0x", strings.Repeat("aB", 32), " 0x" + strings.Repeat("0", 64) + "\n", strings.Repeat("a", 65)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if digest, err := ParsePlanDigest(text); err == nil && digest.String() != strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x") {
			t.Errorf("%q was read as %s", text, digest)
		}
	})
}
