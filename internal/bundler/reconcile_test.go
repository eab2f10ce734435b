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
type realChain struct{ *fixture }

func (c realChain) Info() chain.Info {
	info := c.fixture.Info()
	info.Instance, info.Head = "", must(c.Header(c.Context(), chain.Latest))
	return info
}

func TestAdoptedBackupDoesNotResendWhatItHeldAsQueued(t *testing.T) {
	f := newFixture(t)
	queued := hits(0, 1)[0]
	must(f.journal.Commit(t.Context(), journal.Record{Accepted: []journal.Entry{{Ref: queued.Ref, Call: queued.Call}}}))
	f.transact(f.net.Account, contracts.EntryPointAddress, contracts.NewEntryPoint().PackIncrementNonce(common.Big1))
	cfg := Config{
		Chain: realChain{f}, Journal: f.journal, Account: f.net.Account, Relayers: []signer.Signer{f.net.Relayers[0]},
		Delegate: contracts.LaneAccountDeployment().Address(), Ceiling: fees.DefaultCeiling(f.Info().Fees), Resume: true,
	}
	if must(Open(t.Context(), cfg)); f.journal.State().Foreign == "" {
		t.Fatal("the used lane was not noticed")
	}

	cfg.Adopt = true
	stats := must(Open(t.Context(), cfg)).Stats()
	entry := must(f.journal.Lookup(t.Context(), []string{queued.ID}))[0][0]
	if stats.Queued > 0 || entry.Status != call.Unknown || f.journal.State().Foreign != "" {
		t.Errorf("%d queued, and the call is %s", stats.Queued, entry.Status)
	}
}
