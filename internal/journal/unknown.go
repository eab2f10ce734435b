package journal

import (
	"cmp"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// unresolved is a call whose latest outcome is unknown.
type unresolved struct {
	Key
	Serial uint64 `json:"serial"`
}

// unknownSet holds the unresolved calls, by the tags of their ids.
type unknownSet struct {
	staged[call.Tag, *[]unresolved]
}

func (u *unknownSet) add(tag call.Tag, added unresolved) {
	var calls []unresolved
	if others := u.get(tag); others != nil {
		calls = slices.Clip(*others)
	}
	u.set(tag, new(append(calls, added)))
}

func (u *unknownSet) remove(tag call.Tag, key Key) {
	calls := u.get(tag)
	if calls == nil {
		return
	}
	if rest := slices.DeleteFunc(slices.Clone(*calls), func(c unresolved) bool { return c.Same(key) }); len(rest) > 0 {
		u.set(tag, &rest)
	} else {
		u.set(tag, nil)
	}
}

// list returns the calls that readers see, oldest first.
func (u *unknownSet) list() []unresolved {
	var all []unresolved
	for _, calls := range u.durable {
		all = append(all, *calls...)
	}
	slices.SortFunc(all, func(a, b unresolved) int { return cmp.Compare(a.Serial, b.Serial) })
	return all
}

func (u *unknownSet) count() (count int) {
	for _, calls := range u.durable {
		count += len(*calls)
	}
	return count
}

func serialsOf(calls []unresolved) []uint64 {
	serials := make([]uint64, len(calls))
	for i, c := range calls {
		serials[i] = c.Serial
	}
	return serials
}
