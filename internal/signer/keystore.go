package signer

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"
	"github.com/google/uuid"
)

// ErrWrongPassword is a keystore that the password does not open.
var ErrWrongPassword = errors.New("the password is wrong")

// A keystore file sets how much work it takes to open. These limits allow four times geth's standard,
// which means 1 GiB of memory for scrypt.
const (
	maxScryptWork    = 4 * keystore.StandardScryptN * 8
	maxPBKDF2Rounds  = 1 << 24
	derivedKeyLength = 32
)

// Keystore is an encrypted key in the Web3 Secret Storage format, version 3.
type Keystore struct {
	// Address is what the file claims, and zero if it has none. Only Decrypt proves it.
	Address common.Address
	content []byte
}

// ParseKeystore checks a keystore's structure. go-ethereum does not, and would panic on a missing
// parameter or run out of memory on a huge one.
func ParseKeystore(content []byte) (*Keystore, error) {
	var file struct {
		Address string
		Version int
		Crypto  struct {
			CipherParams struct{ IV string }
			KDF          string
			// This is a map, as in go-ethereum, so that names are matched in the same case-sensitive
			// way.
			KDFParams map[string]json.RawMessage
		}
	}
	if json.Unmarshal(content, &file) != nil || file.Version != 3 {
		return nil, errors.New("it is not a version 3 keystore, as geth and `cast wallet` write")
	}
	if len(file.Crypto.CipherParams.IV) != 32 || !validKDF(file.Crypto.KDF, file.Crypto.KDFParams) {
		return nil, errors.New("its encryption parameters are damaged, or ask for over four times geth's work")
	}
	return &Keystore{Address: common.HexToAddress(file.Address), content: content}, nil
}

func validKDF(kdf string, params map[string]json.RawMessage) bool {
	number := func(name string) (n uint32) {
		_ = json.Unmarshal(params[name], &n) // anything else stays zero, which is refused
		return n
	}
	isText := func(name string) bool { return len(params[name]) > 0 && params[name][0] == '"' }
	if !isText("salt") || number("dklen") < derivedKeyLength || number("dklen") > 2*derivedKeyLength {
		return false
	}
	switch kdf {
	case "scrypt":
		work := float64(number("n")) * float64(number("r")) * float64(number("p"))
		return work > 0 && work <= maxScryptWork
	case "pbkdf2":
		return isText("prf") && number("c") > 0 && number("c") <= maxPBKDF2Rounds
	}
	return false
}

// Decrypt opens the keystore.
func (k *Keystore) Decrypt(password string) (*Key, error) {
	opened, err := keystore.DecryptKey(k.content, password)
	switch {
	case errors.Is(err, keystore.ErrDecrypt):
		return nil, ErrWrongPassword
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case k.Address != common.Address{} && k.Address != opened.Address:
		// The format's checksum leaves out the IV, so damage there yields another key.
		return nil, fmt.Errorf("it is damaged: it names %s and holds the key of %s", k.Address, opened.Address)
	}
	return NewKey(opened.PrivateKey), nil
}

// Encrypt returns the key as a keystore at geth's standard strength.
func (k *Key) Encrypt(password string) ([]byte, error) {
	plain := &keystore.Key{Id: uuid.New(), Address: k.address, PrivateKey: k.private()}
	return keystore.EncryptKey(plain, password, keystore.StandardScryptN, keystore.StandardScryptP)
}
