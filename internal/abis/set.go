// Package abis decodes contracts' errors and events. It knows the standard ones, and reads others from
// the user's ABI files.
//
// It does not use go-ethereum's decoder, which builds Go types by reflection and has no bound on its
// work. Revert data and logs come from contracts that nobody has vetted.
package abis

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// Set is the errors and events of some ABIs, together with the standard ones. Where several fit the
// same data, the one added first is used, and a standard one last. A nil Set has only the standard
// ones. A Set may be shared once nothing more is added to it.
type Set struct {
	errors map[[4]byte][]declaration
	events map[common.Hash][]declaration
}

// declaration is an error or an event.
type declaration struct {
	name   string
	inputs *parameter // a tuple
}

func (d declaration) hash() common.Hash {
	return crypto.Keccak256Hash([]byte(d.name + d.inputs.canonical))
}

func (s *Set) addError(d declaration) {
	if s.errors == nil {
		s.errors = map[[4]byte][]declaration{}
	}
	selector := [4]byte(d.hash().Bytes())
	s.errors[selector] = appendIfNew(s.errors[selector], d)
}

func (s *Set) addEvent(d declaration) {
	if s.events == nil {
		s.events = map[common.Hash][]declaration{}
	}
	topic := d.hash()
	s.events[topic] = appendIfNew(s.events[topic], d)
}

// appendIfNew leaves out a declaration that could never be chosen, because an earlier one is encoded
// in the same way. The ABIs of one project repeat each other a great deal.
func appendIfNew(known []declaration, d declaration) []declaration {
	sameEncoding := func(a, b *parameter) bool { return a.canonical == b.canonical && a.indexed == b.indexed }
	for _, earlier := range known {
		if slices.EqualFunc(earlier.inputs.parts, d.inputs.parts, sameEncoding) {
			return known
		}
	}
	return append(known, d)
}

// Decoded is an error or an event with its arguments.
type Decoded struct {
	Name string
	Args Value // a tuple
}

// String writes it as a call, such as Slippage(1, 2).
func (d Decoded) String() string { return d.Name + d.Args.String() }

// Error decodes revert data. If cut is set, the data may be only the start of what the contract
// returned, and whatever lies past its end is shown as "...".
func (s *Set) Error(data []byte, cut bool) (Decoded, bool) {
	if len(data) < 4 {
		return Decoded{}, false
	}
	for _, set := range s.withStandard() {
		for _, d := range set.errors[[4]byte(data)] {
			if args, ok := decodeError(d.inputs, data[4:], cut); ok {
				return Decoded{d.name, args}, true
			}
		}
	}
	return Decoded{}, false
}

// Event decodes a log. It goes by the topics and the data alone, and any contract can emit any log.
func (s *Set) Event(topics []common.Hash, data []byte) (Decoded, bool) {
	if len(topics) == 0 {
		return Decoded{}, false
	}
	for _, set := range s.withStandard() {
		for _, d := range set.events[topics[0]] {
			if args, ok := decodeEvent(d.inputs, topics[1:], data); ok {
				return Decoded{d.name, args}, true
			}
		}
	}
	return Decoded{}, false
}

func (s *Set) withStandard() []*Set {
	if s == nil {
		return []*Set{standard()}
	}
	return []*Set{s, standard()}
}
