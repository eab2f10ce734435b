package simulation

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/signer"
)

// machine is a disk with a journal, on which the tool is started again and again.
type machine struct {
	*simulation
	promises
	number      uint64
	chance      *rand.Rand
	ownRelayers []*signer.Key
	disk        *journaltest.Disk
	backup      *journaltest.Disk
	// outcomes is the journal's last word on each call, as of the last process that finished.
	outcomes map[int]journal.Entry
}

func (w *simulation) newMachine(number uint64) *machine {
	m := &machine{
		simulation: w, promises: newPromises(), number: number, chance: rand.New(rand.NewPCG(w.seed, number)),
		ownRelayers: w.relayers, disk: journaltest.NewDisk(),
	}
	if half := len(w.relayers) / 2; w.rules.journals == twoJournals && half > 0 && w.seed%2 == 0 {
		m.ownRelayers = w.relayers[half*int(number-1):][:half]
	}
	return m
}

func (m *machine) rest(ctx context.Context, atMost time.Duration) {
	_ = pause(ctx, time.Duration(m.chance.Int64N(int64(atMost))))
}

func wasOusted(err error) bool {
	return errors.As(err, new(*recovery.ForeignError)) || errors.Is(err, bundler.ErrContested)
}

// finish starts the tool until every call has an outcome that nothing can change any more.
func (m *machine) finish(ctx context.Context, calmAt time.Time) {
	alone := m.rules.journals == oneJournal
	var err error
	for calmFailures, violated := 0, false; !violated; {
		calm := time.Now().After(calmAt.Add(10 * time.Second))
		// Whatever another journal still has on the wire is only sure to be harmless after an adoption.
		err = m.live(ctx, m.rules.alwaysAdopts || wasOusted(err) || calm && !alone, calmAt)
		m.step(func() {
			if calm && err != nil {
				calmFailures++
			}
			switch {
			case alone && wasOusted(err), errors.As(err, new(*recovery.RewindError)):
				m.violate("a false alarm: %v", err)
			case wasOusted(err) && calmFailures < 3: // the other machine's last claim may land late
			case errors.As(err, new(*bundler.StalledError)), calm && err != nil, ctx.Err() != nil:
				m.violate("it did not settle once faults had stopped: %v", err)
			}
			violated = len(m.violations) > 0
		})
		if err == nil && (calm || alone && !m.rules.undoesFinalBlocks) {
			// Whatever is still on the wire, in a pool or in a stranger's hands must change nothing.
			time.Sleep(30 * time.Second)
			m.step(m.replayAll)
			m.step(m.checkOutcomesStand)
			return
		}
		if m.rest(ctx, 4*time.Second); err == nil {
			m.rest(ctx, 30*time.Second)
		}
		if m.rules.journals == lostJournals && time.Now().Before(calmAt) {
			m.mislayJournal()
		}
	}
}

func (m *machine) mislayJournal() {
	switch m.chance.IntN(3) {
	case 0:
		m.replaceJournal(journaltest.NewDisk(), "a lost journal")
	case 1:
		if m.backup != nil {
			m.replaceJournal(m.backup.Clone(), "a restored journal")
		}
	}
}

func (m *machine) replaceJournal(disk *journaltest.Disk, situation string) {
	m.step(func() {
		m.note("machine %d starts from %s", m.number, situation)
		m.met(situation)
		m.disk, m.promises = disk, newPromises()
	})
}

// compete sends the same calls as another machine, until faults stop.
func (m *machine) compete(ctx context.Context, other *machine, calmAt time.Time) {
	ctx, stop := context.WithDeadline(ctx, calmAt)
	defer stop()
	m.rest(ctx, oneOf(m.chance, 100*time.Millisecond, 10*time.Second))
	for adopts := false; ctx.Err() == nil; m.rest(ctx, 10*time.Second) {
		if m.chance.IntN(2) == 0 {
			m.replaceJournal(other.disk.Clone(), "a copied journal")
		}
		adopts = wasOusted(m.live(ctx, adopts, calmAt)) && m.chance.IntN(2) == 0
	}
}

// live runs one process, which may be killed, lose its power or meet a failing disk.
func (m *machine) live(ctx context.Context, adopts bool, calmAt time.Time) error {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	const powerCut, killed, interrupted, diskFails = 0, 1, 2, 3
	disk, chance := m.disk, m.chance
	ending, lasts := chance.IntN(4), time.Duration(chance.Int64N(int64(12*time.Second)))
	endsAt := time.Now().Add(lasts)
	doomed := m.rules.crashes && endsAt.Before(calmAt)
	tearing, failure := rand.New(rand.NewPCG(chance.Uint64(), 0)), oneOf(chance, journaltest.ErrFull, journaltest.ErrIO)
	var once sync.Once
	end := func() {
		once.Do(func() {
			switch ending {
			case powerCut:
				disk.Crash(tearing.IntN)
			case killed, diskFails:
				disk.Kill()
			case interrupted:
			}
			kill()
		})
	}

	// Most endings wait for the disk to be busy, since that is when they matter.
	disk.Inject(func(op journaltest.Op, path string) error {
		dice := m.dice(op, filepath.Ext(path)) // some names are random
		time.Sleep(time.Duration(dice.Int64N(int64(3 * time.Millisecond))))
		if !doomed || time.Now().Before(endsAt) || dice.IntN(3) > 0 {
			return nil
		}
		m.step(func() { m.met("a process that ends in mid-write") })
		if ending == diskFails {
			return failure
		}
		end()
		return nil
	})
	if doomed {
		defer time.AfterFunc(lasts+2*time.Second, end).Stop()
	}
	if m.rules.journals == lostJournals && chance.IntN(2) == 0 {
		defer time.AfterFunc(lasts/2, func() { m.step(func() { m.backup = disk.Clone() }) }).Stop()
	}

	p := &process{machine: m, adopts: adopts, chance: rand.New(rand.NewPCG(chance.Uint64(), 0))}
	err := p.run(ctx)
	m.step(func() {
		// The error may name a file, and some file names are random, so its text stays out of the trace.
		m.note("a process ends on machine %d, finished: %v", m.number, err == nil)
		m.logger.Info("the process ends", "error", err)
		if p.engine != nil && wasOusted(err) {
			m.met("a writer that loses")
		}
	})
	return err
}
