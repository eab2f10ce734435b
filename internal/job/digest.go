package job

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
)

// PlanDigest identifies what a file would move, so that one person can approve what another sends. It
// depends on neither the journal nor the chain's state, so every machine and every rerun gets the same one.
//
// A file's own digest will not do. That one is short and adds its rows up, so a match can be forged.
type PlanDigest [sha256.Size]byte

func (d PlanDigest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText writes the digest in hex.
func (d PlanDigest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// ParsePlanDigest reads what String wrote. Its error does not quote the text, which may be a key pasted by mistake.
func ParsePlanDigest(text string) (PlanDigest, error) {
	digest, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "0x"))
	if err != nil || len(digest) != sha256.Size {
		return PlanDigest{}, fmt.Errorf("a plan has %d hex digits", hex.EncodedLen(sha256.Size))
	}
	return PlanDigest(digest), nil
}

// planTerms is what a plan covers besides its rows. The source of the funds is in each row's call.
type planTerms struct {
	ChainID             uint64
	Account             common.Address
	Batch               string
	SendReverting       bool
	AcceptShortDelivery bool
}

func (t planTerms) digest(file *callfile.File) PlanDigest {
	rows := make([][sha256.Size]byte, 0, file.Len())
	for row := range file.Len() {
		if !file.Skipped(row) {
			rows = append(rows, hashCall(file.Call(row)))
		}
	}
	// A sheet may be sorted after its review. JSON calls may depend on their order.
	if file.IsPayout() {
		slices.SortFunc(rows, func(a, b [sha256.Size]byte) int { return bytes.Compare(a[:], b[:]) })
	}
	return hashOf([]any{"lanes plan 1", t, rows})
}

// hashCall leaves out Step.NeedsCode, which changes once an interrupted run has deployed the target.
func hashCall(c *call.Call) [sha256.Size]byte {
	steps := make([][]any, len(c.Steps))
	for i, step := range c.Steps {
		steps[i] = []any{step.To, step.Value, step.Data}
	}
	return hashOf([]any{c.ID, steps, c.Order, c.Gas, c.Deadline, c.SkipSimulation, c.Logs, c.Urgent, c.Supersede})
}

// hashOf goes through RLP, in which no field can run into the next.
func hashOf(fields []any) [sha256.Size]byte {
	encoded, err := rlp.EncodeToBytes(fields)
	if err != nil {
		panic(fmt.Errorf("job: a checked row cannot be encoded: %w", err))
	}
	return sha256.Sum256(encoded)
}

// planDigest is nil for generated calls. It reads every row, so it is worked out only when asked for.
func (j *Job) planDigest() *PlanDigest {
	if file, isFile := j.work.Source.(*callfile.File); isFile && j.knownPlan == nil {
		j.knownPlan = new(planTerms{
			ChainID: j.setup.Chain.Info().ChainID, Account: j.setup.Roster.Account, Batch: j.options.Batch,
			SendReverting: j.options.SendReverting, AcceptShortDelivery: j.options.AcceptShortDelivery,
		}.digest(file))
	}
	return j.knownPlan
}

// checkExpected fails with an *OtherPlanError unless the file is the one that was approved.
func (j *Job) checkExpected() error {
	if j.options.Expect == nil || *j.options.Expect == *j.planDigest() {
		return nil
	}
	return &OtherPlanError{Plan: *j.planDigest(), ChainID: j.setup.Chain.Info().ChainID, Account: j.setup.Roster.Account, Batch: j.options.Batch}
}

// OtherPlanError refuses a file whose plan is not the expected one.
type OtherPlanError struct {
	Plan    PlanDigest
	ChainID uint64
	Account common.Address
	Batch   string
}

func (e *OtherPlanError) Error() string {
	batch := "with no batch"
	if e.Batch != "" {
		batch = fmt.Sprintf("in batch %q", e.Batch)
	}
	return fmt.Sprintf("this is not the plan that was reviewed\nthese rows, sent by %s on chain %d %s, have the plan %s", e.Account, e.ChainID, batch, e.Plan)
}
