package admission

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/sei-lanes/lanes/internal/call"
)

// Source is a list of calls with distinct ids. It is read by index, and more than once, so that
// a large one need not keep every call in memory.
type Source interface {
	Len() int
	Call(index int) *call.Call
}

// A sample holds the fingerprints of some of a run's rows, because the rows themselves are not
// journaled until they are signed. It tells a corrected or extended copy of a file from a file
// that only shares a few rows with it.
type sample []uint64

const sampleSize = 32

func sampleOf(source Source) sample {
	size := min(sampleSize, source.Len())
	picked := make(sample, size)
	for i := range picked {
		picked[i] = fingerprint(source.Call(i * source.Len() / size))
	}
	return picked
}

// foundIn reports whether the source has at least half of the sampled rows.
func (s sample) foundIn(source Source) bool {
	missing := make(map[uint64]bool, len(s))
	for _, row := range s {
		missing[row] = true
	}
	for i := 0; i < source.Len() && 2*len(missing) > len(s); i++ {
		delete(missing, fingerprint(source.Call(i)))
	}
	return len(s) > 0 && 2*len(missing) <= len(s)
}

func fingerprint(c *call.Call) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(c.ID))
	content := c.Identity()
	return hash.Sum64() ^ binary.BigEndian.Uint64(content[:])
}
