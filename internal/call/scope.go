package call

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Scope is where an id must be unique: among the calls of one API key, in one batch.
type Scope struct {
	// Key is empty for the operator's own calls: those of files and of admin keys.
	Key   string
	Batch string
}

// Limits of a scope that a client names. Together they fit in MaxNameBytes.
const (
	MaxKeyNameBytes    = 40
	MaxClientBatchName = 200
)

const (
	reservedPrefix = "lanes:"
	keyPrefix      = reservedPrefix + "key:"
)

// Stored is the batch under which journals and packs hold the scope's calls, so it must never change.
func (s Scope) Stored() string {
	if s.Key == "" {
		return s.Batch
	}
	return keyPrefix + s.Key + ":" + s.Batch
}

// ScopeOf is the inverse of Stored.
func ScopeOf(stored string) Scope {
	if rest, ofKey := strings.CutPrefix(stored, keyPrefix); ofKey {
		key, batch, _ := strings.Cut(rest, ":")
		return Scope{key, batch}
	}
	return Scope{Batch: stored}
}

// Order gives an order key of this scope's API key a name that no other API key's can have.
func (s Scope) Order(order string) string {
	if s.Key == "" || order == "" {
		return order
	}
	sum := sha256.Sum256([]byte(order)) // so that the longest order key still fits
	return Scope{s.Key, fmt.Sprintf("%x", sum[:16])}.Stored()
}

// IsReserved reports whether the scope holds calls that lanes made itself, or whose batch it cannot name.
func (s Scope) IsReserved() bool {
	return strings.HasPrefix(s.Batch, reservedPrefix) || IsPlaceholder(s.Batch)
}

// Check refuses a batch that a client may not name.
func (s Scope) Check() error {
	switch {
	case len(s.Batch) > MaxClientBatchName || !utf8.ValidString(s.Batch):
		return fmt.Errorf("a batch's name must be text of at most %d bytes", MaxClientBatchName)
	case s.IsReserved():
		return fmt.Errorf("a batch's name cannot begin with %q or %q", reservedPrefix, placeholderPrefix)
	}
	return nil
}
