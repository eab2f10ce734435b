// Package apikey holds the keys that clients of the service present, and what each may do.
package apikey

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/policy"
)

// Scope is a kind of key.
type Scope string

// The scopes.
const (
	ScopeRead  Scope = "read"
	ScopeSend  Scope = "send"
	ScopeAdmin Scope = "admin"
)

// Scopes lists every scope.
func Scopes() []Scope { return []Scope{ScopeRead, ScopeSend, ScopeAdmin} }

// Right is something that a key may be allowed to do. Every key may read the calls that it Sees.
type Right uint8

// The rights.
const (
	Send       Right = iota + 1 // send and cancel calls
	SeeAll                      // read every key's calls, and the metrics
	Administer                  // pause and resume, send files, and cancel any key's calls
)

var rights = map[Scope][]Right{ScopeRead: {SeeAll}, ScopeSend: {Send}, ScopeAdmin: {Send, SeeAll, Administer}}

// TokenName is the name of the admin key that the settings give. No stored key can have it.
const TokenName = "LANES_API_TOKEN"

// Key is what is known of a client.
type Key struct {
	Name  string
	Scope Scope
	// Policy binds the key's calls, as well as the service's. It may be nil.
	Policy  *policy.Policy
	Webhook Webhook
	// Senders are the only ones that the key reaches. With none, it reaches all.
	Senders []string

	digest digest
}

// Webhook is where a key's outcomes are delivered. Its URL is empty if there is none. Both fields are secrets.
type Webhook struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
}

func (Webhook) String() string { return "(hidden)" }

// Can reports whether the key has a right.
func (k *Key) Can(right Right) bool { return slices.Contains(rights[k.Scope], right) }

// Limited reports whether the key is for some senders only.
func (k *Key) Limited() bool { return len(k.Senders) > 0 }

// Reaches reports whether the key is good for a sender. A limited key never reaches one that has no name.
func (k *Key) Reaches(sender string) bool { return !k.Limited() || slices.Contains(k.Senders, sender) }

// Owner is the Key of the call.Scope that the key's calls have. Only a send key has ids of its own.
func (k *Key) Owner() string {
	if k.Scope == ScopeSend {
		return k.Name
	}
	return ""
}

// Sees reports whether the key may read the calls of a scope.
func (k *Key) Sees(scope call.Scope) bool { return k.Can(SeeAll) || scope.Key == k.Name }

type digest [sha256.Size]byte

// A fast hash will do, because a key is too random to guess.
func digestOf(token string) digest { return sha256.Sum256([]byte(token)) }

// Ring is the keys that a service accepts. It never changes, and is safe for concurrent use.
type Ring struct {
	keys     []*Key
	byDigest map[digest]*Key
}

// NewRing returns the stored keys, and an admin key for a token unless that is empty. It reads each key's
// policy with loadPolicy.
func NewRing(token string, stored []Stored, loadPolicy func(path string) (*policy.Policy, error)) (*Ring, error) {
	ring := &Ring{byDigest: map[digest]*Key{}}
	add := func(hash digest, key *Key) {
		key.digest, ring.keys, ring.byDigest[hash] = hash, append(ring.keys, key), key
	}
	if token != "" {
		add(digestOf(token), &Key{Name: TokenName, Scope: ScopeAdmin})
	}
	for _, record := range stored {
		key := &Key{Name: record.Name, Scope: record.Scope, Webhook: record.Webhook, Senders: record.Senders}
		if record.PolicyFile != "" {
			var err error
			if key.Policy, err = loadPolicy(record.PolicyFile); err != nil {
				return nil, fmt.Errorf("%s, the policy of key %s: %w", record.PolicyFile, record.Name, err)
			}
		}
		add(digest(record.Hash), key)
	}
	return ring, nil
}

// Find returns the key for a token, or nil. It compares digests, so its timing reveals nothing of a key.
func (r *Ring) Find(token string) *Key { return r.byDigest[digestOf(token)] }

// Current returns this ring's version of another ring's key, or nil if it has been revoked.
func (r *Ring) Current(key *Key) *Key { return r.byDigest[key.digest] }

// Reaching lists the keys that are good for a sender.
func (r *Ring) Reaching(sender string) []*Key {
	return slices.DeleteFunc(slices.Clone(r.keys), func(key *Key) bool { return !key.Reaches(sender) })
}

// Keys lists the keys. The caller must not change them.
func (r *Ring) Keys() []*Key { return r.keys }
