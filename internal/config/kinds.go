package config

import (
	"errors"
	"fmt"
	"math/big"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// A kind parses a variable into its field. No error quotes the text, because any variable may
// have had a secret pasted into it.
type kind struct {
	want string // completes the sentence "X must be ..."
	set  func(text string) error
	// allowsKeys accepts text that looks like a private key or a mnemonic. Other kinds refuse such
	// text.
	allowsKeys bool
	// setPaths takes the place of set for a variable that holds paths. It is given them resolved.
	setPaths func(paths []string)
	isList   bool // of paths
}

// errRange is a bad value that needs no explanation beyond the kind's description.
var errRange = errors.New("out of range")

func newKind[T any](field *T, want string, parse func(string) (T, error)) kind {
	return kind{want: want, set: func(text string) (err error) {
		*field, err = parse(text)
		return err
	}}
}

func (k kind) allowingKeys() kind {
	k.allowsKeys = true
	return k
}

func integer[T int | uint64](field *T, least, most int64) kind {
	return newKind(field, fmt.Sprintf("a whole number from %d to %d", least, most), func(text string) (T, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < least || n > most {
			return 0, errRange
		}
		return T(n), nil
	})
}

func duration(field *time.Duration, unit time.Duration, least, most int64) kind {
	var count uint64
	number := integer(&count, least, most)
	return kind{want: number.want, set: func(text string) error {
		err := number.set(text)
		*field = time.Duration(count) * unit
		return err
	}}
}

func optional[T int | uint64](field *Optional[T], least, most int64) kind {
	number := integer(&field.Value, least, most)
	return kind{want: number.want, set: func(text string) error {
		field.Set = true
		return number.set(text)
	}}
}

func autoOr(field *Optional[int], most int64) kind {
	number := optional(field, 1, most)
	return kind{want: "`auto` or " + number.want, set: func(text string) error {
		if strings.EqualFold(text, "auto") {
			*field = Optional[int]{Set: true}
			return nil
		}
		return number.set(text)
	}}
}

func toggle(field *bool) kind {
	return newKind(field, "`1`, `0`, `true` or `false`", func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "1", "true":
			return true, nil
		case "0", "false":
			return false, nil
		}
		return false, errRange
	})
}

func oneOf(field *string, choices ...string) kind {
	return newKind(field, "one of `"+strings.Join(choices, "`, `")+"`", func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return "", errRange
		}
		return text, nil
	})
}

// A unit is what an amount is written in.
type unit struct {
	name     string
	decimals uint8
}

var (
	coins = unit{"native coins", 18}
	usdc  = unit{"USDC", 6}
	gwei  = unit{"gwei", 9}
)

func amount(field **big.Int, in unit) kind {
	return newKind(field, "a decimal amount of "+in.name, func(text string) (*big.Int, error) {
		value, err := units.Parse(text, in.decimals)
		if err != nil {
			return nil, fmt.Errorf("the value %w", err)
		}
		return value, nil
	})
}

func positiveAmount(field **big.Int, in unit) kind {
	anyAmount := amount(field, in)
	return kind{want: anyAmount.want + " above 0", set: func(text string) error {
		err := anyAmount.set(text)
		if err == nil && (*field).Sign() == 0 {
			return errRange
		}
		return err
	}}
}

// ParseAddress reads an address that is not zero, and verifies its checksum if it has one.
// Its errors do not quote the text.
func ParseAddress(text string) (common.Address, error) {
	if !common.IsHexAddress(text) {
		return common.Address{}, errors.New("want 0x and 40 hex digits")
	}
	parsed := common.HexToAddress(text)
	if FailsChecksum(text[len(text)-2*common.AddressLength:]) {
		return common.Address{}, errors.New("its mixed-case checksum is wrong, so check it for a typo")
	}
	if parsed == (common.Address{}) {
		return parsed, errors.New("the zero address is no account")
	}
	return parsed, nil
}

// FailsChecksum reports whether an address's 40 digits are in mixed case that does not match EIP-55.
func FailsChecksum(digits string) bool {
	mixedCase := strings.ContainsAny(digits, "abcdef") && strings.ContainsAny(digits, "ABCDEF")
	return mixedCase && common.HexToAddress(digits).Hex()[2:] != digits
}

func address(field *common.Address) kind { return newKind(field, "an address", ParseAddress) }

// ParseHashes reads transaction hashes separated by commas or white space.
func ParseHashes(text string) ([]common.Hash, error) {
	items := splitList(text)
	hashes := make([]common.Hash, len(items))
	for i, item := range items {
		if hashes[i].UnmarshalText([]byte(item)) != nil {
			return nil, fmt.Errorf("item %d is not 0x and 64 hex digits", i+1)
		}
	}
	return hashes, nil
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func hashList(field *[]common.Hash) kind {
	return newKind(field, "hashes separated by commas or spaces", ParseHashes).allowingKeys()
}

func plainText(field *string) kind {
	return newKind(field, "text", func(text string) (string, error) { return text, nil })
}

func path(field *string) kind {
	return kind{want: "a path", setPaths: func(paths []string) { *field = paths[0] }}
}

// pathList is split only at commas, since a path may hold spaces.
func pathList(field *[]string) kind {
	return kind{want: "paths separated by commas", setPaths: func(paths []string) { *field = paths }, isList: true}
}

// items splits a variable's text into the values that it holds.
func (k kind) items(text string) []string {
	if !k.isList {
		return []string{text}
	}
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// resolvePath expands a leading ~ and anchors a relative path at dir.
func resolvePath(text, dir string) (string, error) {
	if strings.Contains(text, "://") {
		return "", errors.New("this is a URL")
	}
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(text), "~/"); inHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(text) {
		text = filepath.Join(dir, text)
	}
	return filepath.Abs(text)
}

func secret(field *Secret, want string, check func(string) error) kind {
	return newKind(field, want, func(text string) (Secret, error) { return NewSecret(text), check(text) })
}

func endpoints(field *Secret) kind {
	return secret(field, "`http(s)://` or `ws(s)://` URLs, separated by commas", func(text string) error {
		list := splitList(text)
		if len(list) == 0 {
			return errRange
		}
		for i, item := range list {
			parsed, err := url.Parse(item)
			if err != nil || parsed.Hostname() == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, parsed.Scheme) {
				return fmt.Errorf("item %d is not one", i+1)
			}
		}
		return nil
	})
}

func httpURL(field *Secret) kind {
	return secret(field, "an `http(s)://` URL", func(text string) error {
		if parsed, err := url.Parse(text); err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
			return errRange
		}
		return nil
	})
}

func databaseURL(field *Secret) kind {
	return secret(field, "a `postgres://` URL", func(text string) error {
		parsed, err := url.Parse(text)
		if err != nil {
			return errors.New("it does not parse; percent-encode any special characters in the password")
		}
		if parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" {
			return errRange
		}
		return nil
	})
}

// MinTokenLength is the length of the shortest bearer token.
const MinTokenLength = 32

func bearerToken(field *Secret) kind {
	return secret(field, fmt.Sprintf("at least %d ASCII characters with no spaces", MinTokenLength), func(text string) error {
		if len(text) < MinTokenLength || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return errRange
		}
		return nil
	}).allowingKeys()
}

func privateKey(field **signer.Key) kind {
	return newKind(field, "64 hex digits, with or without `0x`, and not zero", func(text string) (*signer.Key, error) {
		key, err := signer.ParseKey(text)
		if err != nil {
			return nil, errRange
		}
		return key, nil
	}).allowingKeys()
}

func mnemonic(field **signer.Mnemonic) kind {
	return newKind(field, "a BIP-39 phrase in English", signer.ParseMnemonic).allowingKeys()
}

// looksLikeKey reports whether text would do as a private key or a mnemonic.
func looksLikeKey(text string) bool {
	_, notKey := signer.ParseKey(text)
	_, notMnemonic := signer.ParseMnemonic(text)
	return notKey == nil || notMnemonic == nil
}
