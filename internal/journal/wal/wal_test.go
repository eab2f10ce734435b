package wal_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

const path = "log"

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, fsys disk.FS) *wal.Log[int] {
	t.Helper()
	log, err := wal.Open(fsys, path, func(int) error { return nil })
	ok(t, err)
	return log
}

func read(fsys disk.FS) (records []int, err error) {
	err = wal.Read(fsys, path, func(record int) error {
		records = append(records, record)
		return nil
	})
	return records, err
}

func want(t *testing.T, fsys disk.FS, records ...int) {
	t.Helper()
	if got, err := read(fsys); err != nil || !slices.Equal(got, records) {
		t.Fatalf("got %v, %v; want %v", got, err, records)
	}
}

func diskWith(t testing.TB, data []byte) disk.FS {
	fsys := journaltest.NewDisk().Mount()
	file, err := fsys.Create(path)
	ok(t, err)
	_, err = file.Write(data)
	ok(t, err)
	return fsys
}

// sample returns the lines of a log: an empty one, then [1], [2] and [3,4].
func sample(t testing.TB) [][]byte {
	fsys := journaltest.NewDisk().Mount()
	log := open(t, fsys)
	ok(t, errors.Join(log.Append(1), log.Append(2), log.Append(3, 4)))
	file, err := fsys.Open(path)
	ok(t, err)
	data := make([]byte, log.Size())
	_, err = file.ReadAt(data, 0)
	ok(t, err)
	return slices.Collect(bytes.Lines(data))
}

func TestTornTailIsDroppedWhole(t *testing.T) {
	lines := sample(t)
	last := lines[3]
	tails := [][]byte{make([]byte, 4096), slices.Concat(last[:9], make([]byte, 512), last[20:]), append([]byte{0}, last[1:]...)}
	for size := range last {
		tails = append(tails, last[:size], append(last[:size:size], 0))
	}
	for _, tail := range tails {
		fsys := diskWith(t, slices.Concat(lines[0], lines[1], lines[2], tail))
		want(t, fsys, 1, 2)
		ok(t, open(t, fsys).Append(5))
		want(t, fsys, 1, 2, 5)
	}
}

func TestEveryFlippedBitAndMisplacedLineIsDamage(t *testing.T) {
	lines := sample(t)
	sound := slices.Concat(lines...)
	damaged := [][]byte{
		slices.Concat(lines[0], lines[1], lines[3]),
		slices.Concat(lines[0], lines[2], lines[1]),
		slices.Concat(sound, lines[3]),
		lines[0][:15],
	}
	for bit := range 8 * len(sound) {
		damaged = append(damaged, bytes.Clone(sound))
		damaged[len(damaged)-1][bit/8] ^= 1 << (bit % 8)
	}
	for _, data := range damaged {
		_, err := read(diskWith(t, data))
		if _, damage := errors.AsType[*wal.DamageError](err); !damage && !errors.Is(err, wal.ErrNotLog) {
			t.Fatalf("got %v for %q", err, data)
		}
	}
}

func TestCompactKeepsWhatIsAppendedMeanwhile(t *testing.T) {
	d := journaltest.NewDisk()
	log := open(t, d.Mount())
	ok(t, log.Append(1, 2))
	mark := log.Mark()
	ok(t, log.Append(4))
	ok(t, log.Compact(mark, func(yield func(int) bool) {
		ok(t, log.Append(5))
		yield(3)
	}))
	ok(t, log.Append(6))
	d.Crash(nil)
	want(t, d.Mount(), 3, 4, 5, 6)
}

func TestFailedFsyncIsNeverRetried(t *testing.T) {
	d := journaltest.NewDisk()
	log := open(t, d.Mount())
	ok(t, log.Append(1))
	d.Inject(func(op journaltest.Op, _ string) error {
		if op != journaltest.Sync {
			return nil
		}
		d.Inject(nil)
		return journaltest.ErrIO
	})
	for range 2 {
		if err := log.Append(2); !errors.Is(err, journaltest.ErrIO) {
			t.Fatalf("got %v", err)
		}
	}
	want(t, d.Mount(), 1)
}

// Whatever can be read can be appended to, and loses nothing by that.
func FuzzRead(f *testing.F) {
	sound := slices.Concat(sample(f)...)
	f.Add(sound)
	f.Add(sound[:len(sound)-5])
	f.Fuzz(func(t *testing.T, data []byte) {
		fsys := diskWith(t, data)
		if records, err := read(fsys); err == nil {
			ok(t, open(t, fsys).Append(9))
			want(t, fsys, append(records, 9)...)
		}
	})
}
