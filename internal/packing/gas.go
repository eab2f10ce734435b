// Package packing turns calls into operations and bundles. It simulates calls to learn what gas they
// need, models what the contracts cost around them, and fills a bundle up to what a block, a relayer
// and the account allow. It signs nothing and keeps no state between calls.
package packing

import (
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/userop"
)

// What the EntryPoint and the account cost around the calls, in work whose price no fork or chain has
// changed. prices.go adds what the gas schedule decides. TestBundlesRepayTheirRelayer checks these figures
// against the real contracts.
const (
	unmeteredPerOp = 7_400
	gasPerOpWord   = 18 // the EntryPoint copies and hashes an operation's call data several times
	gasPerPack     = 3_500
	gasPerEntry    = 1_290 // for a call that is in no run
	gasPerRun      = 2_000
	gasPerRow      = 185 // for a token transfer
	gasPerOtherRow = 70  // more, for any other call
	gasPerMarker   = 2_800
	gasToWatch     = 70 // for a call whose gas the account watches
	gasPerClaim    = 550
	gasToTakeOver  = 2_300 // for the one pack that replaces the writer's word
	gasPerFailure  = 2_500

	// The size of an operation without its calls, and how many of those bytes are not zero.
	bytesPerOp   = 704
	nonZeroPerOp = 132
	// The same for the transaction's envelope and the start of handleOps.
	bytesPerBundle   = 220
	envelopeBytes    = 120 // these are not calldata
	nonZeroPerBundle = 27
)

// Rules of the contracts.
const (
	entryPointMargin = 10_000 // must be left over, beside an operation's call gas
	penaltyThreshold = 40_000 // when more call gas than this goes unused, a tenth of it is billed
)

// packGas is the account's own work on a pack, but for the markers, failures and its writer's slot.
func packGas(c userop.Contents) uint64 {
	return uint64(gasPerPack + c.Entries*gasPerEntry + c.Runs*gasPerRun + c.Rows*gasPerRow)
}

// packCopyGas is the EntryPoint's work that grows with the pack. Much of it falls in validation.
func packCopyGas(packBytes uint64) uint64 {
	words := packBytes / 32
	// Two call frames each hold a copy, and memory has a quadratic price.
	return words*gasPerOpWord + 2*words*words/params.QuadCoeffDiv
}

// callCopyGas is the account's work to pass this much data to a target.
func callCopyGas(bytes uint64) uint64 {
	words := bytes / 32
	return words*(params.CopyGas+params.MemoryGas) + words*words/params.QuadCoeffDiv
}
