// Package journal keeps the durable state of one account on one chain, and the lock that makes one
// process its writer. Each change is a Record. A Store keeps the records in a log: the file store is in
// this package, and package postgres has the other.
package journal

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Key identifies a call: ids are scoped to a batch.
type Key struct {
	ID    string `json:"id"`
	Batch string `json:"batch,omitempty"`
}

// Ref is what the journal keeps of every call. A file's calls are not stored whole, because they may be
// sent only by submitting that file again.
type Ref struct {
	Key
	Run     uint64      `json:"run,omitempty"` // NoRun for calls that the service accepted
	Content call.Digest `json:"content"`
	Order   string      `json:"order,omitempty"`
	Notes   call.Notes  `json:"notes,omitempty"`
}

// Entry is a call and its latest result.
type Entry struct {
	Ref
	call.Result
	// Call is the whole call. Only accepted calls and those that a reorganisation undid have it, and only
	// until they are finished.
	Call *call.Call `json:"call,omitempty"`
	// Request groups the calls of one Accepted record, so that requests can share blocks fairly.
	// The journal assigns it; it rises with each such record.
	Request uint64 `json:"request,omitempty"`
	// Place numbers the calls that were accepted as Spooled, from 1. The journal assigns it, and a call keeps it while it is pending.
	Place uint64 `json:"place,omitempty"`
	// Serial numbers outcomes from 1, in the order journaled, with none used twice. The journal
	// assigns it; it is zero while the call is pending. An outcome whose status is pending says that a
	// reorganisation has taken back the one before it. Only Journal.Outcomes returns those.
	Serial uint64    `json:"serial,omitempty"`
	Time   time.Time `json:"time"` // of the last change; the journal assigns it

	// Payment is what a finished call paid or would have paid, if it is a payment. Outcomes of format 1
	// have no Payment and no Cost. Find also sets it on pending calls.
	Payment *call.Transfer `json:"payment,omitempty"`
	// Spends is what a finished call moves or approves. It is nil if Payment says it all.
	Spends []call.Spend `json:"spends,omitempty"`
	// Spooled is set on an accepted call that need not be kept in memory, until a record names it. See spool.go.
	Spooled bool `json:"spooled,omitempty"`
	// Targets is where a finished call's steps go. It is nil if Payment says that, and in format 1.
	Targets []common.Address `json:"targets,omitempty"`
	// Recovered is set if the outcome was read back from the chain, for a call that another journal sent.
	// Its id and its batch may then be placeholders.
	Recovered bool `json:"recovered,omitempty"`
	// Unnamed is set by Lookup on an entry whose id is stored as a placeholder.
	Unnamed bool `json:"-"`
	// Forgotten makes the journal answer as if it had never seen the call. Either a development node was
	// rewound to before it, or it was untagged and its outcome has been moved to the row that it is.
	Forgotten bool `json:"forgotten,omitempty"`
	// Overhead is set on an entry that stands only for its Cost. It is no call's outcome: see overhead.go.
	Overhead bool `json:"overhead,omitempty"`
}

// Run is one file, or one round of generated calls.
type Run struct {
	ID      uint64      `json:"id"`
	Kind    string      `json:"kind"` // the command that made it
	Batch   string      `json:"batch,omitempty"`
	Digest  call.Digest `json:"digest"` // of its calls, whatever their order
	Calls   int         `json:"calls"`
	Ceiling *big.Int    `json:"ceiling"`
	Started time.Time   `json:"started"`
	Terms   []byte      `json:"recipe,omitempty"` // what it began with, as package admission encodes it
	// Command is nil in format 1.
	Command *Command `json:"command,omitempty"`
}

// Command is how a run was started, so that a person can be told how to go on with it. It holds no credentials.
type Command struct {
	File string `json:"file,omitempty"` // as it was named; empty for generated calls
	Dir  string `json:"dir,omitempty"`  // the working directory
	Line string `json:"line"`           // quoted for a shell
	// LacksEndpoint is set if the line had an endpoint's URL that was left out, since it may hold credentials.
	LacksEndpoint bool `json:"lacks_endpoint,omitempty"`
}

// SignedCall is a call in a signed operation.
type SignedCall struct {
	Ref
	// Final is set when the call gets no further try if it runs out of gas: either the user chose its
	// gas allowance, or this is already its second try.
	Final bool `json:"final,omitempty"`
	// Alone is set if the call must have its transaction to itself.
	Alone bool `json:"alone,omitempty"`
	// Delivery is that of the call, which is not stored whole.
	Delivery call.Delivery `json:"delivery,omitempty"`
	// Cancelled is set on a call that had been cancelled when a reorganisation put it back in the operation.
	Cancelled bool `json:"cancelled,omitempty"`
}

// Operation is a signed operation whose slot is not settled.
type Operation struct {
	Op       userop.Op      `json:"op"`
	Hash     common.Hash    `json:"hash"`
	Delegate common.Address `json:"delegate"` // the account's delegate, which the signature covers
	After    uint64         `json:"after"`    // a block at which the slot was still unused
	Calls    []SignedCall   `json:"calls"`    // in pack order
	Void     *Void          `json:"void,omitempty"`
}

// Void is the empty operation that competes for an Operation's slot.
type Void struct {
	Op     userop.Op   `json:"op"`
	Hash   common.Hash `json:"hash"`
	Cancel []int       `json:"cancel,omitempty"` // positions of the calls that are not to go out again
}

// Transaction is a signed bundle.
type Transaction struct {
	Relayer common.Address `json:"relayer"`
	Nonce   uint64         `json:"nonce"`
	Raw     []byte         `json:"raw"`
	Ops     []common.Hash  `json:"ops"`
}

// Anchor is a block that the journal relies on, by which it notices a changed history.
type Anchor struct {
	Number uint64      `json:"number"`
	Hash   common.Hash `json:"hash"`
}

// State is everything that is not finished. It is a copy, but what it points to is shared and
// must not be changed.
type State struct {
	Runs    []Run  // unfinished, oldest first
	LastRun uint64 // the highest id ever used
	// Waiting holds the pending calls that are in no operation, in the order first journaled. Each was
	// either accepted and not yet signed, or released by the operation that its Placement names. It leaves
	// out those in the Spool.
	Waiting    []Entry
	Operations []Operation // by slot
	// Carried holds the entries in Operations that are stored whole, in the order first journaled.
	Carried []Entry
	// Transactions holds, for each relayer, every transaction that it signed at its latest nonce,
	// oldest first.
	Transactions map[common.Address][]Transaction
	Sequences    map[uint64]uint64 // the next sequence of each lane that has been used
	Anchor       Anchor
	Foreign      string                      // the evidence that another writer used the account; empty once adopted
	Spent        map[common.Address]*big.Int // the sums of Spent records
	Serial       uint64                      // of the latest outcome
}

// Record is one change. Exactly one field is set.
type Record struct {
	RunStarted *Run `json:"run_started,omitempty"`
	// RunEnded is a run's id. Its calls that are still Waiting become cancelled.
	RunEnded  uint64     `json:"run_ended,omitempty"`
	EqualRows *EqualRows `json:"equal_rows,omitempty"`
	Tokens    []Token    `json:"tokens,omitempty"`
	Cursor    *Cursor    `json:"cursor,omitempty"`
	// Accepted stores calls whole. Each needs Ref and Call. A call may replace an earlier outcome that
	// had no effect. If it is pending or has any other outcome, the commit fails with *ConflictError.
	Accepted []Entry `json:"accepted,omitempty"`
	// Taken brings calls out of the spool, into State.Waiting. It fails with *NotSpooledError if one is not there.
	Taken []Key `json:"taken,omitempty"`
	// Signed binds calls to a slot. It fails the commit if the lane has an operation already, and
	// with *ConflictError if a call is in another operation, has succeeded or is unknown.
	Signed  *Operation `json:"signed,omitempty"`
	Voided  *Voided    `json:"voided,omitempty"`
	Settled *Settled   `json:"settled,omitempty"`
	// Finished gives outcomes to calls that are in no operation, or corrects earlier outcomes. A call
	// that has succeeded can be given no other status.
	Finished []Entry      `json:"finished,omitempty"`
	Sent     *Transaction `json:"sent,omitempty"`
	// Mined says that a relayer's nonce is used, which drops its transactions at that nonce or below.
	Mined *Mined `json:"mined,omitempty"`
	Spent *Spent `json:"spent,omitempty"`
	// ChargesLimit notes what a receipt showed: whether the chain charges for a gas limit, and not for the gas used.
	ChargesLimit *bool `json:"charges_limit,omitempty"`
	// Paused says whether the service must sign no new call.
	Paused  *bool    `json:"paused,omitempty"`
	Charged *Charged `json:"charged,omitempty"` // for a withdrawal, and in format 1 for calls as it admitted them

	// The rest bring the journal into line with the chain.
	Lanes *Lanes `json:"lanes,omitempty"`
	// Tally replaces the journal's with one that was read from the chain.
	Tally *Tally `json:"tally,omitempty"`
	// Safe says that no reorganisation can undo this block. The unsafe operations up to it are dropped.
	Safe *Anchor `json:"safe,omitempty"`
	// Undone is an unsafe operation whose block is gone, as Journal.Reopen gives it. It is open again.
	Undone *Operation `json:"undone,omitempty"`
	// Foreign is the evidence that another writer has run calls. Only the first is kept.
	Foreign string `json:"foreign,omitempty"`
	// Rewound is Foreign for a chain that has lost safe blocks. Nothing is known of it any more.
	Rewound string   `json:"rewound,omitempty"`
	Revised *Revised `json:"revised,omitempty"`
	// Abandoned drops the operation on a slot, once the writer lock keeps it from ever running. Its calls wait.
	Abandoned *lane.Slot `json:"abandoned,omitempty"`
	Adopted   *Adopted   `json:"adopted,omitempty"`
}

// UntaggedBatch holds the recovered calls whose tags could not be read. Only their content is known.
const UntaggedBatch = "lanes:untagged"

// TopUpBatch holds the calls by which the service refills its relayers and the deposit. It keeps them out of
// clients' ids and events, and out of daily caps.
const TopUpBatch = "lanes:top-ups"

// Revised gives calls of one operation the outcomes that the chain shows, whatever they had before. It
// fails with *ConflictError if one is in an open operation. With no entries, it records the operation's cost
// as overhead. An entry that is marked Overhead takes such a cost back.
type Revised struct {
	Placement call.Placement `json:"placement"`
	// Fee and Gas are as in Settled. An entry that comes with a Cost keeps it.
	Fee     *big.Int `json:"fee,omitempty"`
	Gas     uint64   `json:"gas,omitempty"`
	Entries []Entry  `json:"entries"`
}

// Voided adds the empty operation to the first open slot of a lane, or replaces the list of calls to cancel.
type Voided struct {
	Lane uint64 `json:"lane"`
	Void
}

// Settled ends an operation and advances its lane.
type Settled struct {
	Slot      lane.Slot      `json:"slot"`
	Placement call.Placement `json:"placement"`
	// Anchor is the block that showed it. If Unsafe is set, the operation is kept until that block is safe.
	Anchor Anchor `json:"anchor,omitzero"`
	Unsafe bool   `json:"unsafe,omitempty"`
	// Stamp is that of its pack, if the pack ran. Unsure is the same, if there is no telling.
	Stamp  uint64 `json:"stamp,omitempty"`
	Unsure uint64 `json:"unsure,omitempty"`
	// Fee is what the account paid for it, and Gas what that was for. The calls that get outcomes share both equally.
	Fee *big.Int `json:"fee,omitempty"`
	Gas uint64   `json:"gas,omitempty"`
	// Exceptions lists the calls that did not succeed, by rising position.
	Exceptions []Exception `json:"exceptions,omitempty"`
	// Effects lists the calls that have any, by rising position.
	Effects []EffectsSpan `json:"effects,omitempty"`
}

// EffectsSpan gives the same effects to Count calls of a settled operation, from Position on.
type EffectsSpan struct {
	Position int           `json:"position"`
	Count    int           `json:"count"`
	Effects  *call.Effects `json:"effects"`
}

// Exception is the outcome of a call that did not succeed in a settled operation. The status Pending
// returns the call to State.Waiting.
type Exception struct {
	Position int         `json:"position"`
	Status   call.Status `json:"status"`
	Reason   string      `json:"reason,omitempty"`
}

// Mined names a relayer's nonce that a final block has used.
type Mined struct {
	Relayer common.Address `json:"relayer"`
	Nonce   uint64         `json:"nonce"`
}

// Spent adds to what a relayer has lost on bundles, or the account has paid for operations. A gain or
// a top-up is negative. Settled adds its own fee.
type Spent struct {
	By  common.Address `json:"by"`
	Wei *big.Int       `json:"wei"`
}

// Lanes records sequences that were read from the chain.
type Lanes struct {
	Next []lane.Slot `json:"next,omitempty"`
	// Foreign is how format 1 recorded another writer. It did not keep what was known before.
	Foreign string `json:"foreign,omitempty"`
}

// Adopted says that the journal holds all that the account had run by a safe block. It clears OnChain.Foreign.
type Adopted struct {
	Anchor Anchor `json:"anchor"`
}

// Charged counts an amount against an asset's rolling-day total. A refund is negative.
type Charged struct {
	Asset  common.Address `json:"asset"` // zero for the native coin
	Amount *big.Int       `json:"amount"`
	At     time.Time      `json:"at"`
}

// Counts sums up a journal.
type Counts struct {
	Runs       int    `json:"unfinished_runs"`
	Operations int    `json:"operations"`
	Signed     int    `json:"signed"`   // calls in those operations
	Waiting    int    `json:"waiting"`  // pending calls in no operation, spooled or not
	Unknown    int    `json:"unknown"`  // calls that the user has yet to resolve
	Outcomes   uint64 `json:"outcomes"` // journaled and not pruned
}
