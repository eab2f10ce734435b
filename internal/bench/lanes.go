package bench

import (
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
)

// LanesRun is a run of the demo orders, and what was noted before it.
type LanesRun struct {
	Report     *job.Report
	Tuning     bundler.Tuning
	Resumed    bool
	Unexpected int // calls that did not end as they were meant to

	Before account.Snapshot
	// Head is the last block before the run. Calls that a resumed run landed before it count in no rate.
	Head    uint64
	StartUp time.Duration
}

// LanesRecord is a run's result. A zero in its shape or gas limits means automatic.
type LanesRecord struct {
	Stamp
	Resumed bool `json:"resumed"`

	Packed             bool   `json:"packed"`
	Relayers           int    `json:"relayers"`
	CallsPerOp         int    `json:"max_calls_per_op"`
	OpsPerBundle       int    `json:"max_ops_per_bundle"`
	Lanes              int    `json:"lane_pool_size"`
	VerificationGas    uint64 `json:"verification_gas_limit"`
	PreVerificationGas uint64 `json:"pre_verification_gas"`
	MinCallGas         uint64 `json:"call_gas_limit"`
	GasPrice           *Wei   `json:"gas_price"`

	Orders     int `json:"orders"`
	Landed     int `json:"landed"` // in this process
	Succeeded  int `json:"succeeded"`
	Reverted   int `json:"reverted"`
	Unknown    int `json:"unknown"`
	Pending    int `json:"pending"`
	Unexpected int `json:"unexpected"`

	Operations      int `json:"operations"`
	Bundles         int `json:"bundles"`
	RevertedBundles int `json:"reverted_bundles"`
	RelayersUsed    int `json:"relayers_used"`

	StartUpMs  int64   `json:"start_up_ms"`
	SendingMs  int64   `json:"sending_ms"` // with simulation, signing and recovery, which overlap it
	TotalMs    int64   `json:"total_ms"`
	ClientRate float64 `json:"client_rate"` // over SendingMs
	ChainRate  float64 `json:"chain_rate"`
	Span

	GasUsed         uint64  `json:"gas_used"`
	GasPerBundle    float64 `json:"gas_per_bundle"`
	GasPerOperation float64 `json:"gas_per_operation"`
	GasPerCall      float64 `json:"gas_per_call"`
	// The account pays from its deposit or its balance, and that repays the relayers.
	AccountPaid *Wei `json:"account_paid"`
	RelayerFees *Wei `json:"relayer_fees"`
	CostPerCall *Wei `json:"cost_per_call"` // from RelayerFees, which is what the chain took

	DepositBefore *Wei        `json:"deposit_before"`
	DepositAfter  *Wei        `json:"deposit_after"`
	NonceBefore   uint64      `json:"account_nonce_before"`
	NonceAfter    *uint64     `json:"account_nonce_after"`
	FirstTx       common.Hash `json:"first_tx,omitzero"`
}

// Record sums a run up. If its blocks cannot be read, it still fills in all that does not need them.
func (r LanesRun) Record(ctx context.Context, node Reader) (LanesRecord, error) {
	report, stats, totals := r.Report, r.Report.Stats, r.Report.Stats.Totals
	var landed []*call.Placement
	for _, result := range report.Results {
		if result.Placement != nil && result.Placement.Block > r.Head {
			landed = append(landed, result.Placement)
		}
	}
	sending := report.Elapsed - r.StartUp
	record := LanesRecord{
		Resumed: r.Resumed,
		Packed:  r.Tuning.CallsPerOp != 1, Relayers: len(stats.Relayers),
		CallsPerOp: r.Tuning.CallsPerOp, OpsPerBundle: r.Tuning.OpsPerBundle, Lanes: r.Tuning.Lanes,
		VerificationGas: r.Tuning.VerificationGas, PreVerificationGas: r.Tuning.PreVerificationGas, MinCallGas: r.Tuning.MinCallGas,
		GasPrice: (*Wei)(r.Before.GasPrice),

		Orders: len(report.Results), Landed: len(landed), Unexpected: r.Unexpected,
		Succeeded: report.Count(call.Succeeded), Reverted: report.Count(call.Reverted),
		Unknown: report.Count(call.Unknown), Pending: report.Count(call.Pending),
		Operations: totals.Operations, Bundles: totals.Bundles, RevertedBundles: totals.RevertedBundles,

		StartUpMs: r.StartUp.Milliseconds(), SendingMs: sending.Milliseconds(), TotalMs: report.Elapsed.Milliseconds(),
		ClientRate: ratio(len(landed), sending.Seconds()),

		GasUsed: totals.GasUsed, GasPerBundle: ratio(totals.GasUsed, totals.Bundles),
		GasPerOperation: ratio(totals.GasUsed, totals.Operations), GasPerCall: ratio(totals.GasUsed, len(landed)),
		AccountPaid: (*Wei)(totals.Paid), RelayerFees: (*Wei)(totals.Fees),
		DepositBefore: (*Wei)(r.Before.Deposit), DepositAfter: (*Wei)(stats.Deposit),
		NonceBefore: report.NonceBefore, NonceAfter: report.NonceAfter,
	}
	for _, relayer := range stats.Relayers {
		record.RelayersUsed += min(relayer.Bundles, 1)
	}
	if len(landed) == 0 {
		return record, nil
	}

	byBlock := func(a, b *call.Placement) int { return int(a.Block) - int(b.Block) }
	first, last := slices.MinFunc(landed, byBlock), slices.MaxFunc(landed, byBlock)
	record.FirstTx, record.CostPerCall = first.Tx, per(totals.Fees, len(landed))
	var err error
	record.Span, err = ReadSpan(ctx, node, first.Block, last.Block)
	record.ChainRate = ratio(len(landed), record.Seconds)
	return record, err
}
