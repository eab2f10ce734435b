package callfile

import (
	"bytes"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/rlp"
	"github.com/golang/snappy"

	"github.com/sei-lanes/lanes/internal/call"
)

const rowsPerNoteBlock = 256

// noteStore holds every row's notes. They can be most of a file, and repeat from row to row, so it compresses
// them in blocks. Once all are added, it is safe for concurrent use.
type noteStore struct {
	names  []string
	blocks [][]byte
	rest   []string // the rows after the last block
	last   atomic.Pointer[noteBlock]
}

// noteBlock is a block that has been unpacked. Rows are mostly read in order.
type noteBlock struct {
	index int
	rows  []string
}

// add is given one text for each name, joined by call.NoteSeparator.
func (s *noteStore) add(texts string) {
	if s.rest = append(s.rest, texts); len(s.rest) == rowsPerNoteBlock {
		encoded, err := rlp.EncodeToBytes(s.rest)
		mustRoundTrip(err)
		s.blocks, s.rest = append(s.blocks, bytes.Clone(snappy.Encode(nil, encoded))), s.rest[:0]
	}
}

func (s *noteStore) at(row int) call.Notes {
	if len(s.names) == 0 {
		return ""
	}
	return call.NotesOf(s.names, s.block(row / rowsPerNoteBlock)[row%rowsPerNoteBlock])
}

func (s *noteStore) block(index int) []string {
	if index == len(s.blocks) {
		return s.rest
	}
	block := s.last.Load()
	if block == nil || block.index != index {
		encoded, err := snappy.Decode(nil, s.blocks[index])
		mustRoundTrip(err)
		block = &noteBlock{index: index}
		mustRoundTrip(rlp.DecodeBytes(encoded, &block.rows))
		s.last.Store(block)
	}
	return block.rows
}
