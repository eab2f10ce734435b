package signer

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

// ErrBadKey is a private key that is not a scalar of the curve, written in hex.
var ErrBadKey = errors.New("not a private key: want 64 hex digits, with or without 0x, and not zero")

// Key is a private key in memory. It prints as its address.
type Key struct {
	address common.Address
	// A closure is the one kind of field that fmt and other reflection cannot look inside.
	private func() *ecdsa.PrivateKey
}

var _ Signer = (*Key)(nil)

// NewKey wraps a secp256k1 private key.
func NewKey(private *ecdsa.PrivateKey) *Key {
	return &Key{
		address: crypto.PubkeyToAddress(private.PublicKey),
		private: func() *ecdsa.PrivateKey { return private },
	}
}

// GenerateKey returns a fresh random key.
func GenerateKey() *Key {
	private, err := crypto.GenerateKey()
	if err != nil {
		panic(err) // crypto/rand does not fail
	}
	return NewKey(private)
}

// ParseKey reads a private key in hex.
func ParseKey(text string) (*Key, error) {
	private, err := crypto.HexToECDSA(strings.TrimPrefix(strings.ToLower(text), "0x"))
	if err != nil {
		return nil, ErrBadKey // the library's error quotes the input
	}
	return NewKey(private), nil
}

// Address implements Signer.
func (k *Key) Address() common.Address { return k.address }

// SignHash implements Signer.
func (k *Key) SignHash(_ context.Context, hash common.Hash) ([]byte, error) {
	return crypto.Sign(hash[:], k.private())
}

// Reveal returns the key as 0x and 64 hex digits, for writing a settings file.
func (k *Key) Reveal() string { return hexutil.Encode(crypto.FromECDSA(k.private())) }

func (k *Key) String() string { return "key of " + k.address.Hex() }
