package apikey

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/sei-lanes/lanes/internal/call"
)

// Stored is a key as its file holds it. The key itself cannot be had from it.
type Stored struct {
	Name       string      `json:"name"`
	Scope      Scope       `json:"scope"`
	Hash       common.Hash `json:"sha256"`
	PolicyFile string      `json:"policy,omitzero"`
	Webhook    Webhook     `json:"webhook,omitzero"`
	Senders    []string    `json:"senders,omitzero"`
	Created    time.Time   `json:"created"`
}

type document struct {
	Keys []Stored `json:"keys"`
}

var (
	// ErrNameTaken means that the file has a key of that name already.
	ErrNameTaken = errors.New("a key of that name exists")
	// ErrNoSuchKey means that the file has no key of that name.
	ErrNoSuchKey = errors.New("no key has that name")
)

var validName = regexp.MustCompile(fmt.Sprintf(`^[a-z0-9][a-z0-9._-]{0,%d}$`, call.MaxKeyNameBytes-1))

// MaxSenderNameBytes bounds a sender's name.
const MaxSenderNameBytes = 32

var validSender = regexp.MustCompile(fmt.Sprintf(`^[a-z0-9][a-z0-9_-]{0,%d}$`, MaxSenderNameBytes-1))

// CheckSenderName passes only a name that needs no escaping in a path, a metric or a log.
func CheckSenderName(name string) error {
	if !validSender.MatchString(name) {
		return fmt.Errorf("a sender's name is up to %d lower-case letters, digits, dashes and underscores, and starts with a letter or digit", MaxSenderNameBytes)
	}
	return nil
}

func (s Stored) check() error {
	for _, name := range s.Senders {
		if err := CheckSenderName(name); err != nil {
			return err
		}
	}
	switch address, err := url.Parse(s.Webhook.URL); {
	case !validName.MatchString(s.Name):
		return fmt.Errorf("a key's name is up to %d lower-case letters, digits, dots, dashes and underscores", call.MaxKeyNameBytes)
	case !slices.Contains(Scopes(), s.Scope):
		return errors.New("a key's scope is read, send or admin")
	case s.Hash == common.Hash{}:
		return errors.New("a key needs its sha256")
	case s.Senders != nil && len(s.Senders) == 0:
		return errors.New("a key's list of senders is empty; without the list, it reaches every sender")
	case s.PolicyFile != "" && s.Scope != ScopeSend:
		return errors.New("only a send key can have a policy of its own")
	case s.Webhook.URL != "" && (err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https"):
		return errors.New("a webhook is an http(s):// URL")
	}
	return nil
}

// File is the path of a file of keys.
type File string

// Read returns the keys in the file. They are nil only if it does not exist.
func (f File) Read() ([]Stored, error) {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	file := document{Keys: []Stored{}}
	if err := json.Unmarshal(text, &file, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("%s is not a file of keys: it is wrong at byte %d", f, offsetOf(err))
	}
	for i, key := range file.Keys {
		err := key.check()
		if slices.ContainsFunc(file.Keys[:i], func(earlier Stored) bool { return earlier.Name == key.Name || earlier.Hash == key.Hash }) {
			err = errors.New("it repeats an earlier one")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: key %d: %w", f, i+1, err)
		}
	}
	return file.Keys, nil
}

// offsetOf stands in for the decoder's own words, which could quote a webhook's secret.
func offsetOf(err error) int64 {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.ByteOffset
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		return meaning.ByteOffset
	}
	return 0
}

// Add makes a key with the name, scope, policy, webhook URL and senders given. It returns the token that a client
// presents, which is stored nowhere, and fills in the rest of the key.
func (f File) Add(key *Stored) (token string, err error) {
	token = "lanes_" + rand.Text() + rand.Text()
	key.Hash, key.Created = common.Hash(digestOf(token)), time.Now().UTC().Truncate(time.Second)
	if key.Webhook.URL != "" {
		secret := make([]byte, 32)
		rand.Read(secret)
		key.Webhook.Secret = "whsec_" + base64.StdEncoding.EncodeToString(secret)
	}
	if err := key.check(); err != nil {
		return "", err
	}
	return token, f.change(func(keys []Stored) ([]Stored, error) {
		if slices.ContainsFunc(keys, named(key.Name)) {
			return nil, ErrNameTaken
		}
		return append(keys, *key), nil
	})
}

// Revoke removes a key.
func (f File) Revoke(name string) error {
	return f.change(func(keys []Stored) ([]Stored, error) {
		if !slices.ContainsFunc(keys, named(name)) {
			return nil, ErrNoSuchKey
		}
		return slices.DeleteFunc(keys, named(name)), nil
	})
}

func named(name string) func(Stored) bool { return func(key Stored) bool { return key.Name == name } }

// change rewrites the file under a lock, so that an addition cannot undo a revocation made at the same time.
func (f File) change(edit func([]Stored) ([]Stored, error)) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	lock := flock.New(string(f) + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	keys, err := f.Read()
	if err == nil {
		keys, err = edit(keys)
	}
	if err != nil {
		return err
	}
	text, err := json.Marshal(document{keys}, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return renameio.WriteFile(string(f), append(text, '\n'), 0o600)
}
