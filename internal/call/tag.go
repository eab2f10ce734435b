package call

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// Tag stands for an id or a batch's name in eight bytes. Packs carry tags, encrypted, so that a call which
// is read back from the chain is recognised when its names are next presented. Journals and packs
// store tags, so their derivation must never change.
type Tag uint64

const placeholderPrefix = "recovered:"

// TagOf is zero for the empty name. A placeholder has the tag that it was made from.
func TagOf(name string) Tag {
	if tag, ok := readPlaceholder(name); ok || name == "" {
		return tag
	}
	sum := sha256.Sum256([]byte(name))
	return Tag(binary.BigEndian.Uint64(sum[:]))
}

// Placeholder is the name of a call or a batch while only its tag is known.
func (t Tag) Placeholder() string {
	if t == 0 {
		return ""
	}
	return fmt.Sprintf("%s%016x", placeholderPrefix, uint64(t))
}

func readPlaceholder(name string) (Tag, bool) {
	digits, found := strings.CutPrefix(name, placeholderPrefix)
	if !found {
		return 0, false
	}
	number, err := strconv.ParseUint(digits, 16, 64)
	if tag := Tag(number); err == nil && tag.Placeholder() == name {
		return tag, true
	}
	return 0, false
}

// IsPlaceholder reports whether a name only stands in for one that is not known.
func IsPlaceholder(name string) bool {
	_, ok := readPlaceholder(name)
	return ok
}

// SameName reports whether two ids or batch names are equal, or one is the other's placeholder.
func SameName(a, b string) bool {
	return a == b || (IsPlaceholder(a) || IsPlaceholder(b)) && TagOf(a) == TagOf(b)
}
