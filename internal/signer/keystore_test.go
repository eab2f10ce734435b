package signer

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
)

const password = "correct horse"

// castKeystore is Anvil's first key, as `cast wallet import` wrote it.
func castKeystore() []byte { return must(os.ReadFile("testdata/cast.json")) }

func gethKeystore() []byte {
	key := &keystore.Key{Address: anvilAccount, PrivateKey: must(ParseKey(anvilKey)).private()}
	return must(keystore.EncryptKey(key, password, 2, 1))
}

func TestKeystoresOpen(t *testing.T) {
	for name, content := range map[string][]byte{"cast": castKeystore(), "geth": gethKeystore()} {
		store := must(ParseKeystore(content))
		if key, err := store.Decrypt(password); err != nil || key.Address() != anvilAccount {
			t.Errorf("%s gave %v, %v", name, key, err)
		}
		if _, err := store.Decrypt(password + " "); !errors.Is(err, ErrWrongPassword) {
			t.Errorf("%s with another password gave %v", name, err)
		}
	}
}

func TestDamagedKeystoresAreRefused(t *testing.T) {
	for pattern, replacement := range map[string]string{
		`^.*$`:         anvilKey,
		`"version":3`:  `"version":1`,
		`"n":2`:        `"n":1073741824`,
		`"r":8`:        `"r":"8"`,
		`"p":1`:        `"p":0`,
		`"dklen":32`:   `"dklen":8`,
		`"salt"`:       `"Salt"`,
		`"scrypt"`:     `"pbkdf2"`,
		`"iv":"\w\w`:   `"iv":"`,
		`"iv":"\w{32}`: `"iv":"` + strings.Repeat("0", 32),
	} {
		store, err := ParseKeystore(regexp.MustCompile(pattern).ReplaceAll(gethKeystore(), []byte(replacement)))
		if err == nil {
			_, err = store.Decrypt(password)
		}
		if err == nil {
			t.Errorf("a keystore with %s was opened", replacement)
		}
	}
}

// Whatever ParseKeystore accepts must not make go-ethereum panic.
func FuzzKeystore(f *testing.F) {
	f.Add(gethKeystore())
	f.Fuzz(func(t *testing.T, content []byte) {
		store, err := ParseKeystore(content)
		if err != nil {
			return
		}
		if key, err := store.Decrypt(password); err == nil && store.Address == anvilAccount && key.Address() != anvilAccount {
			t.Fatalf("opened as %v", key)
		}
	})
}
