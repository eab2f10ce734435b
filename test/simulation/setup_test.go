package simulation

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"log/slog"
	"math/big"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/signer"
)

// rules are what one seed's chain and user are like.
type rules struct {
	blockTime, latency time.Duration
	confirmations      uint64
	reorganises        bool
	undoesFinalBlocks  bool // a reorganisation may go past the confirmations, as far as the safe block
	journals           journalFate
	alwaysAdopts       bool
	shortPool          bool // transactions expire after five seconds
	replacement        replacement
	simulationGas      uint64
	service            bool // calls are accepted into the journal, rather than read from a file
	sendReverting      bool
	logs               bool // some calls ask for their own logs
	crashes, cancels   bool
	idles              bool // the engine is left with no work between one lot of calls and the next
	hurries            bool // some calls have priority, and some supersede others
	tuning             bundler.Tuning
}

// journalFate is what happens to the journal in one seed.
type journalFate int

const (
	oneJournal   journalFate = iota
	lostJournals             // between two starts it may be lost, or replaced by a backup
	twoJournals              // a second machine runs too, from nothing or from a copy
)

// simulation is one seed: its chain, its faults, and everything that the tool has been seen to do.
type simulation struct {
	seed     uint64
	rules    rules
	account  *signer.Key
	relayers []*signer.Key
	calls    []*call.Call
	indexOf  map[string]int
	logger   *slog.Logger
	// background is what is still on the wire.
	background sync.WaitGroup

	mu sync.Mutex
	// chance is drawn on by the goroutine that makes blocks and faults, and by no other.
	chance                  *rand.Rand
	faults                  faults
	blocks                  []*block
	everMined               map[common.Hash]*block
	finalNonces             map[common.Address]uint64 // the highest that a final block has had
	pool                    []*transaction
	sealed, finalHeight     uint64
	bundlesUndone           int
	reorganisationDue       bool
	crowd                   uint64 // the gas that others use first in each block
	base, leastTip          uint64
	txGasCap, learnedGasCap uint64
	down, calm              bool
	faultless               bool           // from the start
	delegate                common.Address // that the user's settings name
	cancelled               map[int]bool
	witness

	start      time.Time
	violations []string
	coverage   map[string]bool
	trace      hash.Hash
	log        func(string)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func oneOf[T any](chance *rand.Rand, options ...T) T { return options[chance.IntN(len(options))] }

func fixedKey(n int) *signer.Key {
	return signer.NewKey(must(crypto.ToECDSA(crypto.Keccak256([]byte{byte(n)}))))
}

var keys = []*signer.Key{fixedKey(0), fixedKey(1), fixedKey(2), fixedKey(3), fixedKey(4), fixedKey(5)}

func newSimulation(seed uint64) *simulation {
	chance := rand.New(rand.NewPCG(seed, 0))
	w := &simulation{
		seed: seed, chance: chance, start: time.Now(), trace: sha256.New(),
		logger:  slog.New(slog.DiscardHandler),
		account: keys[0], relayers: keys[1 : 1+oneOf(chance, 1, 2, 4, 5)], delegate: laneAccounts[0],
		base: usualBase, txGasCap: oneOf[uint64](chance, blockGas, blockGas, blockGas/3), learnedGasCap: blockGas,
		indexOf: map[string]int{}, cancelled: map[int]bool{}, coverage: map[string]bool{},
		everMined: map[common.Hash]*block{}, finalNonces: map[common.Address]uint64{},
		witness: witness{
			durable: map[common.Hash]bool{}, decoded: map[string]*operation{}, sent: map[common.Hash]*transaction{},
			shutOut: map[*operation]bool{},
		},
		rules: rules{
			blockTime: oneOf(chance, 250*time.Millisecond, 500*time.Millisecond, 2*time.Second),
			latency:   oneOf(chance, 20*time.Millisecond, 60*time.Millisecond, 200*time.Millisecond),
			shortPool: chance.IntN(2) == 0, replacement: replacement(chance.IntN(int(replacementRules))),
			confirmations: oneOf[uint64](chance, 1, 1, 3), simulationGas: oneOf[uint64](chance, blockGas/3, 10*blockGas),
			crashes: chance.IntN(4) > 0, cancels: chance.IntN(3) == 0,
			service: chance.IntN(2) == 0, sendReverting: chance.IntN(4) == 0,
			tuning: bundler.Tuning{
				CallsPerOp: oneOf(chance, 0, 0, 3, 10), OpsPerBundle: oneOf(chance, 0, 0, 2), Lanes: oneOf(chance, 0, 0, 3),
				ReceiptTimeout: oneOf(chance, 0, 3*time.Second), MaxAttempts: oneOf(chance, 0, 0, 1, 6), Timeout: 3 * time.Minute,
			},
		},
	}
	w.rules.reorganises = w.rules.confirmations > 1 || chance.IntN(3) == 0
	w.rules.logs = chance.IntN(3) == 0
	w.faults = drawFaults(chance)
	w.rules.journals, w.rules.alwaysAdopts = oneOf(chance, oneJournal, oneJournal, oneJournal, lostJournals, twoJournals), chance.IntN(10) == 0
	w.rules.idles, w.rules.hurries = seed%5 == 3, seed%3 == 1
	if w.rules.undoesFinalBlocks = w.rules.reorganises && (w.rules.idles || chance.IntN(2) == 0); w.rules.undoesFinalBlocks {
		w.faults.reorgs = oneOf(chance, 10, 30)
	}
	w.faultless = w.faults == faults{} && w.rules.journals == oneJournal

	for i := range 40 + chance.IntN(160) {
		kind := works
		if chance.IntN(10) == 0 {
			kind = oneOf(chance, alwaysReverts, revertsOnChain, needsExtraGas, returnsFalse, onlyWorksFirst)
		}
		data := append(binary.BigEndian.AppendUint32([]byte("call"), uint32(i)), byte(kind))
		c := &call.Call{ID: fmt.Sprint("call-", i), Steps: []call.Step{{To: callTarget, Data: data}}}
		c.Order = oneOf(chance, "a", "b", "", "", "", "", "", "", "", "")
		c.Logs = w.rules.logs && chance.IntN(2) == 0
		if w.rules.hurries {
			c.Urgent, c.Supersede = chance.IntN(8) == 0, c.Order != "" && chance.IntN(4) == 0
		}
		w.calls, w.indexOf[c.ID] = append(w.calls, c), i
	}

	genesis := &state{
		lanes: map[uint64]uint64{}, nonces: map[common.Address]uint64{}, balances: map[common.Address]uint64{},
		effects: map[int]common.Hash{}, ranOutOfGas: map[int]bool{}, lastRun: map[string]int{},
	}
	w.restore(genesis)
	w.blocks = []*block{{state: genesis, Header: chain.Header{Hash: common.Hash{1}, BaseFee: big.NewInt(usualBase)}}}
	return w
}

func behaviourOf(c *call.Call) behaviour { return behaviour(c.Steps[0].Data[8]) }

// restore does what an operator would: it delegates the account again and refills every balance.
func (w *simulation) restore(s *state) {
	s.delegate, s.deposit, s.balances[w.account.Address()] = w.delegate, plenty, plenty
	for _, relayer := range w.relayers {
		s.balances[relayer.Address()] = plenty
	}
}

// step is one indivisible event. The invariants are checked within the events that could break them.
func (w *simulation) step(event func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	event()
}

func (w *simulation) happens(percent int) bool { return w.chance.IntN(100) < percent }

func (w *simulation) note(format string, values ...any) {
	line := fmt.Sprintf("%12s  block %d: ", time.Since(w.start), w.head().Number) + fmt.Sprintf(format, values...)
	w.trace.Write([]byte(line))
	if w.log != nil {
		w.log(line)
	}
}

func (w *simulation) violate(format string, values ...any) {
	w.note("VIOLATION: "+format, values...)
	w.violations = append(w.violations, fmt.Sprintf(format, values...))
}

// met records that a situation arose, so that the suite can show that it does.
func (w *simulation) met(situation string) { w.coverage[situation] = true }
