package userop

import (
	"bytes"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// A run's rows can stand for far more data than they hold. No block could run this much.
const mostDecodedBytes = 1 << 30

// ErrNotAPack means that call data is not that of a well-formed pack.
var ErrNotAPack = errors.New("the call data is not a pack")

// arguments decodes call data if it is for one of the account's functions with these names.
func arguments(callData []byte, names ...string) ([]any, bool) {
	methods := laneAccount.GetABI()
	method, err := methods.MethodById(callData)
	if err != nil || !slices.Contains(names, method.Name) {
		return nil, false
	}
	values, err := method.Inputs.Unpack(callData[4:])
	return values, err == nil
}

// The first LaneAccount ran packs with this function. They have no header, and their entries are encoded as today's.
var executePack = call.Selector("executePack(bytes)")

// openPack finds the pack in the call data of runPack, simulatePack or executePack, and reads its header.
func openPack(callData []byte) (r *packReader, header Header) {
	if bytes.HasPrefix(callData, executePack[:]) {
		values, err := laneAccount.GetABI().Methods["runPack"].Inputs.Unpack(callData[len(executePack):])
		if err == nil {
			return &packReader{rest: values[0].([]byte)}, Header{}
		}
	}
	values, ok := arguments(callData, "runPack", "simulatePack")
	if !ok {
		return &packReader{failed: true}, Header{}
	}
	r = &packReader{rest: values[0].([]byte)}
	return r, r.header()
}

// DecodePack lists the calls in a pack of either version of the account, with each run's rows spelt out.
func DecodePack(callData []byte) ([]Entry, error) {
	r, _ := openPack(callData)
	return r.entries()
}

// Header is what a pack says of its writer.
type Header struct {
	Word  Word
	Claim *Claim // nil if the pack only names the word
	Stamp uint64

	sealed []byte // the stamp and the notes
}

// HeaderOf reads the header of a pack. It is zero for any other call data, and for a pack of the first LaneAccount.
func HeaderOf(callData []byte) Header {
	_, header := openPack(callData)
	return header
}

// packReader reads a pack. Once it has failed, it returns zeros.
type packReader struct {
	rest    []byte
	target  common.Address
	decoded int
	failed  bool
}

func (r *packReader) bytes(n int) (taken []byte) {
	if r.failed = r.failed || n > len(r.rest); r.failed {
		return nil
	}
	taken, r.rest = r.rest[:n:n], r.rest[n:]
	return taken
}

func (r *packReader) number(size int) (n uint64) {
	for _, b := range r.bytes(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (r *packReader) length() int { return int(r.number(3)) }

func (r *packReader) header() (h Header) {
	claims := r.number(1)
	r.bytes(6) // the reserves
	notesSize := r.length()
	copy(h.Word[:], r.bytes(len(h.Word)))
	stamp := r.bytes(stampSize)
	if r.failed = r.failed || claims > 1; claims == 1 {
		h.Claim = &Claim{Former: h.Word, Tally: r.number(8)}
		copy(h.Claim.Salt[:], r.bytes(len(h.Claim.Salt)))
		h.Word = h.Claim.Word()
	}
	h.Stamp, h.sealed = (&packReader{rest: stamp}).number(stampSize), slices.Concat(stamp, r.bytes(notesSize))
	if r.failed {
		return Header{}
	}
	return h
}

func (r *packReader) entries() (entries []Entry, _ error) {
	for len(r.rest) > 0 && !r.failed {
		if e, flags := r.entry(); flags&isRun == 0 {
			entries = append(entries, e)
		} else {
			entries = r.appendRows(entries, e)
		}
	}
	if r.failed {
		return nil, ErrNotAPack
	}
	return entries, nil
}

func (r *packReader) entry() (e Entry, flags uint64) {
	flags, e.Allowance = r.number(1), r.number(4)
	size := r.length()
	if flags&hasTarget != 0 {
		r.target = common.BytesToAddress(r.bytes(common.AddressLength))
	} else if r.target == (common.Address{}) {
		r.failed = true
	}
	if flags&hasValue != 0 {
		e.Value = new(big.Int).SetBytes(r.bytes(valueSize))
	}
	if flags&hasDeadline != 0 {
		e.Deadline = r.number(deadlineSize)
	}
	e.To, e.Data, e.Logged, e.NeedsCode = r.target, r.bytes(size), flags&logged != 0, flags&needsCode != 0
	e.WatchGas = flags&watchGas != 0
	r.failed = r.failed || flags&isRun != 0 && flags&(hasDeadline|logged|needsCode) != 0
	return e, flags
}

func (r *packReader) appendRows(entries []Entry, e Entry) []Entry {
	template, count := templateOf(e), r.length()
	var l layout
	for i := range l {
		l[i].start = r.length()
		l[i].end = l[i].start + r.length()
		r.failed = r.failed || l[i].end > len(template)
	}
	r.decoded += count * len(template)
	if r.failed = r.failed || l.width() == 0 || count*l.width() > len(r.rest) || r.decoded > mostDecodedBytes; r.failed {
		return nil
	}
	for range count {
		row := slices.Clone(template)
		for _, s := range l {
			copy(row[s.start:], r.bytes(s.end-s.start))
		}
		e.To, e.Value, e.Data = common.BytesToAddress(row[:common.HashLength]), nil, row[templateHead:]
		if value := row[common.HashLength:templateHead]; nonZero(value) > 0 {
			e.Value = new(big.Int).SetBytes(value)
		}
		entries = append(entries, e)
	}
	return entries
}
