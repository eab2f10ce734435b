package bundler

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
)

// realChain hides that the node is a development one.
type realChain struct{ *world }

func (c realChain) Info() chain.Info {
	info := c.world.Info()
	info.Instance, info.Head = "", must(c.Header(c.Context(), chain.Latest))
	return info
}

func TestAdoptedBackupDoesNotResendWhatItHeldAsQueued(t *testing.T) {
	w := newWorld(t)
	queued := hits(0, 1)[0]
	must(w.journal.Commit(t.Context(), journal.Record{Accepted: []journal.Entry{{Ref: queued.Ref, Call: queued.Call}}}))
	w.transact(w.net.Account, contracts.EntryPointAddress, contracts.NewEntryPoint().PackIncrementNonce(common.Big1))
	cfg := Config{
		Chain: realChain{w}, Journal: w.journal, Account: w.net.Account, Relayers: []signer.Signer{w.net.Relayers[0]},
		Delegate: contracts.LaneAccountDeployment().Address(), Ceiling: fees.DefaultCeiling(w.Info().Fees), Resume: true,
	}
	if must(Open(t.Context(), cfg)); w.journal.State().Foreign == "" {
		t.Fatal("the used lane was not noticed")
	}

	cfg.Adopt = true
	stats := must(Open(t.Context(), cfg)).Stats()
	entry := must(w.journal.Lookup(t.Context(), []string{queued.ID}))[0][0]
	if stats.Queued > 0 || entry.Status != call.Unknown || w.journal.State().Foreign != "" {
		t.Errorf("%d queued, and the call is %s", stats.Queued, entry.Status)
	}
}
