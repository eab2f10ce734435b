package signer

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/btcsuite/btcd/btcutil/hdkeychain"
	"github.com/btcsuite/btcd/chaincfg"
	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/tyler-smith/go-bip39"
)

// IndexLimit is one above the highest index that a mnemonic can derive.
const IndexLimit uint64 = hdkeychain.HardenedKeyStart

// Mnemonic is a checked BIP-39 phrase in English. It prints without its words.
type Mnemonic struct {
	secret func() (phrase string, entropy []byte) // a closure, for the same reason as in Key
}

// GenerateMnemonic returns a fresh random phrase of twelve words.
func GenerateMnemonic() *Mnemonic {
	entropy := make([]byte, 16)
	rand.Read(entropy)
	phrase, err := bip39.NewMnemonic(entropy)
	if err != nil {
		panic(err) // only a wrong length of entropy is refused
	}
	return newMnemonic(phrase, entropy)
}

// ParseMnemonic checks a phrase's words and checksum. Case and spacing do not matter.
func ParseMnemonic(text string) (*Mnemonic, error) {
	words := strings.Fields(strings.ToLower(text))
	if n := len(words); n < 12 || n > 24 || n%3 != 0 {
		return nil, fmt.Errorf("a mnemonic has 12, 15, 18, 21 or 24 words, and this has %d", n)
	}
	for i, word := range words {
		if _, known := bip39.GetWordIndex(word); !known {
			return nil, fmt.Errorf("word %d is not in the English BIP-39 list", i+1)
		}
	}
	phrase := strings.Join(words, " ")
	entropy, err := bip39.EntropyFromMnemonic(phrase)
	if err != nil {
		return nil, errors.New("the checksum does not match, so a word is mistyped or out of order")
	}
	return newMnemonic(phrase, entropy), nil
}

func newMnemonic(phrase string, entropy []byte) *Mnemonic {
	return &Mnemonic{secret: func() (string, []byte) { return phrase, entropy }}
}

// Keys derives count keys at m/44'/60'/0'/0/i from i = first, with no passphrase.
func (m *Mnemonic) Keys(first, count int) ([]*Key, error) {
	if first < 0 || count < 0 || uint64(first)+uint64(count) > IndexLimit {
		return nil, fmt.Errorf("%d keys from index %d do not fit in 0..%d", count, first, IndexLimit-1)
	}
	return m.derive(count, func(i int) accounts.DerivationPath { return accounts.DerivationPath{0, uint32(first + i)} })
}

// SpareKeys derives count keys at m/44'/60'/0'/k/index from k = 2. Wallets use k = 0, and a few of them 1. So
// these belong to no wallet, and to no pool that starts at another index.
func (m *Mnemonic) SpareKeys(index, count int) ([]*Key, error) {
	return m.derive(count, func(i int) accounts.DerivationPath { return accounts.DerivationPath{uint32(2 + i), uint32(index)} })
}

// derive makes count keys, at paths below m/44'/60'/0'.
func (m *Mnemonic) derive(count int, path func(i int) accounts.DerivationPath) ([]*Key, error) {
	root, err := hdkeychain.NewMaster(bip39.NewSeed(m.Reveal(), ""), &chaincfg.MainNetParams)
	if err == nil {
		root, err = descend(root, accounts.DefaultRootDerivationPath[:3])
	}
	if err != nil {
		return nil, fmt.Errorf("deriving the master key: %w", err)
	}
	keys := make([]*Key, count)
	for i := range keys {
		if keys[i], err = keyAt(root, path(i)); err != nil {
			return nil, fmt.Errorf("deriving key %d: %w", i, err)
		}
	}
	return keys, nil
}

func descend(key *hdkeychain.ExtendedKey, path accounts.DerivationPath) (_ *hdkeychain.ExtendedKey, err error) {
	for _, step := range path {
		if key, err = key.Derive(step); err != nil {
			return nil, err
		}
	}
	return key, nil
}

func keyAt(root *hdkeychain.ExtendedKey, path accounts.DerivationPath) (*Key, error) {
	child, err := descend(root, path)
	if err != nil {
		return nil, err
	}
	scalar, err := child.ECPrivKey()
	if err != nil {
		return nil, err
	}
	private, err := crypto.ToECDSA(scalar.Serialize())
	if err != nil {
		return nil, err
	}
	return NewKey(private), nil
}

// Signers returns the same keys as Keys, as Signers.
func (m *Mnemonic) Signers(first, count int) ([]Signer, error) {
	keys, err := m.Keys(first, count)
	if err != nil {
		return nil, err
	}
	signers := make([]Signer, len(keys))
	for i, key := range keys {
		signers[i] = key
	}
	return signers, nil
}

// Derive returns a secret for some purpose other than signing. It tells nothing of the phrase or its keys.
func (m *Mnemonic) Derive(purpose string) [32]byte {
	_, entropy := m.secret()
	secret, err := hkdf.Key(sha256.New, entropy, nil, purpose, 32)
	if err != nil {
		panic(err) // only an excessive length is refused
	}
	return [32]byte(secret)
}

// Reveal returns the words, for writing a settings file.
func (m *Mnemonic) Reveal() string {
	phrase, _ := m.secret()
	return phrase
}

func (m *Mnemonic) String() string { return "mnemonic (hidden)" }
