package archive

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// The first byte of a key. Everything in this file is part of the format on disk.
const (
	kindOutcome = 1 + iota // serial -> data
	kindCall               // hash, id, batch -> the latest serial
	kindOrder              // hash, order key -> the latest serial that ran
	kindContent            // hash, content, serial -> that serial
	kindFilter             // -> the filter of those hashes
)

func outcomeKey(key []byte, serial uint64) []byte {
	return binary.BigEndian.AppendUint64(append(key, kindOutcome), serial)
}

func indexKey(key []byte, kind byte, hash uint64, name string) []byte {
	key = binary.BigEndian.AppendUint64(append(key, kind), hash)
	return append(binary.AppendUvarint(key, uint64(len(name))), name...)
}

func hashName(name string) uint64 { return xxhash.Sum64String(name) }

func serialOf(field []byte) uint64 { return binary.BigEndian.Uint64(field) }

// filter is a Bloom filter that sets five bits of one word for each name. At two bytes a name, it lets
// nearly every look-up of a new id skip the table. LevelDB's own filter is consulted only after a
// search of the table's index, which is too slow to do for each call that is signed.
type filter []byte

func newFilter(names int) filter { return make(filter, 8*(names/4+1)) }

func (f filter) locate(hash uint64) (word []byte, bits uint64) {
	for shift := 0; shift < 30; shift += 6 {
		bits |= 1 << (hash >> shift & 63)
	}
	return f[8*((hash>>32)*uint64(len(f)/8)>>32):], bits
}

func (f filter) add(hash uint64) {
	word, bits := f.locate(hash)
	binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|bits)
}

func (f filter) mayHold(hash uint64) bool {
	word, bits := f.locate(hash)
	return binary.LittleEndian.Uint64(word)&bits == bits
}
