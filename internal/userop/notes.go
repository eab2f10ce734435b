package userop

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// A pack's notes say which call is which, for a reader who has lost the journal. They are groups of
// neighbouring calls of one batch:
//
//	group: count << 2 | flags (4 bytes) | batch tag (8)? | an id tag (8) for each call?
//
// They are encrypted, so that nobody else can confirm a guess at a name, or see that two calls share
// one. The start of the key stream is the pack's stamp, which also shows a reader that it has the right secret.
const (
	hasBatch = 1 << iota
	hasIDs
)

const (
	stampSize     = 6
	groupHeadSize = 4
	tagSize       = 8
)

// Secret encrypts the notes of packs.
type Secret [32]byte

// Label is what the notes say of one call.
type Label struct {
	Batch call.Tag
	// ID is zero for the first row with its content that has no id of its own, since the content gives its id.
	ID call.Tag
}

// LabelOf labels the call with this batch, id and content.
func LabelOf(batch, id string, content call.Digest) Label {
	if call.IsFirstRowID(id, content) {
		return Label{Batch: call.TagOf(batch)}
	}
	return Label{Batch: call.TagOf(batch), ID: call.TagOf(id)}
}

// Names returns the labelled call's batch and id, or placeholders for them.
func (l Label) Names(content call.Digest) (batch, id string) {
	if l.ID == 0 {
		return l.Batch.Placeholder(), call.RowID(content, 1)
	}
	return l.Batch.Placeholder(), l.ID.Placeholder()
}

// notes is the labels of a pack's calls, before encryption. Its method with works like append.
type notes struct {
	closed []byte // all but the last group
	last   labelGroup
}

type labelGroup struct {
	batch call.Tag
	count int
	ids   []byte
}

func (n notes) with(label Label) notes {
	if n.last.batch != label.Batch || (len(n.last.ids) > 0) != (label.ID != 0) {
		n.closed, n.last = n.last.appendTo(n.closed), labelGroup{batch: label.Batch}
	}
	if n.last.count++; label.ID != 0 {
		n.last.ids = binary.BigEndian.AppendUint64(n.last.ids, uint64(label.ID))
	}
	return n
}

func (n notes) size() int {
	size := len(n.closed) + len(n.last.ids)
	if n.last.count > 0 {
		size += groupHeadSize
	}
	if n.last.batch != 0 {
		size += tagSize
	}
	return size
}

func (g labelGroup) appendTo(out []byte) []byte {
	if g.count == 0 {
		return out
	}
	head, batch := uint32(g.count)<<2, []byte(nil)
	if g.batch != 0 {
		head, batch = head|hasBatch, binary.BigEndian.AppendUint64(nil, uint64(g.batch))
	}
	if len(g.ids) > 0 {
		head |= hasIDs
	}
	return append(append(binary.BigEndian.AppendUint32(out, head), batch...), g.ids...)
}

// seal returns the pack's stamp and then its encrypted notes.
func (n notes) seal(secret Secret, word Word, slot lane.Slot) []byte {
	return secret.crypt(word, slot, n.last.appendTo(append(make([]byte, stampSize), n.closed...)))
}

// crypt encrypts or decrypts in place. No key stream is used twice, because a word is one process's, and
// a process signs one pack for a slot.
func (s Secret) crypt(word Word, slot lane.Slot, text []byte) []byte {
	block, _ := aes.NewCipher(s[:]) // it refuses only a key of another size
	nonce := sha256.Sum256(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(word[:], slot.Lane), slot.Sequence))
	cipher.NewCTR(block, nonce[:aes.BlockSize]).XORKeyStream(text, text)
	return text
}

// Labels reads the notes of a pack of so many calls. It returns nil if they were written with another
// secret, or if the pack has none.
func (h Header) Labels(secret Secret, slot lane.Slot, calls int) []Label {
	r := packReader{rest: secret.crypt(h.Word, slot, bytes.Clone(h.sealed))}
	if r.number(stampSize) != 0 {
		return nil
	}
	labels := make([]Label, 0, calls)
	for len(r.rest) > 0 && !r.failed {
		head := r.number(groupHeadSize)
		var label Label
		if head&hasBatch != 0 {
			label.Batch = call.Tag(r.number(tagSize))
		}
		if int(head>>2) > calls-len(labels) {
			return nil
		}
		for range head >> 2 {
			if head&hasIDs != 0 {
				label.ID = call.Tag(r.number(tagSize))
			}
			labels = append(labels, label)
		}
	}
	if r.failed || len(labels) != calls {
		return nil
	}
	return labels
}
