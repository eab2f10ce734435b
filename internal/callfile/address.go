package callfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts"
)

var (
	spreadsheetNumber = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+?\d+$`)
	domainName        = regexp.MustCompile(`[^\s.]\.\pL{2,}$`)
)

// parseAddress reads 0x and 40 hex digits. Mixed case is an EIP-55 checksum, and must be right.
func parseAddress(text string) (common.Address, error) {
	var address common.Address
	digits, prefixed := cutHexPrefix(text)
	if !prefixed {
		return address, whyNotAnAddress(text)
	}
	if strings.IndexFunc(digits, isNotHex) >= 0 {
		return address, errors.New("is not an address: only the digits 0-9 and a-f may follow 0x")
	}
	if len(digits) != hex.EncodedLen(len(address)) {
		return address, fmt.Errorf("has %d digits, and an address has 40", len(digits))
	}
	if config.FailsChecksum(digits) {
		return address, errors.New("fails its checksum, so it may be mistyped; copy it again from its source")
	}
	return common.HexToAddress(digits), nil
}

// ParseTarget reads where a call of an account goes. Its error ends a sentence that begins with the text.
func ParseTarget(text string, account common.Address) (common.Address, error) {
	to, err := parseAddress(text)
	if err != nil {
		return to, err
	}
	return to, checkDestination(to, account)
}

// parseAddressOn is parseAddress that also accepts the chain's own EIP-3770 prefix.
func parseAddressOn(chainID uint64, text string) (common.Address, error) {
	if prefix, rest, found := strings.Cut(text, ":"); found && hasHexPrefix(rest) {
		if !slices.Contains(profile.Of(chainID).ShortNames, strings.ToLower(prefix)) {
			return common.Address{}, fmt.Errorf(
				"has a prefix that does not name chain %d; remove it if the address is right for this chain", chainID)
		}
		text = rest
	}
	return parseAddress(text)
}

func whyNotAnAddress(text string) error {
	switch {
	case spreadsheetNumber.MatchString(text):
		return errors.New("is an address that a spreadsheet turned into a number; format the column as text and paste it again")
	case domainName.MatchString(text) && !strings.Contains(text, "@"):
		return errors.New("looks like an ENS name, which is not resolved since it can change between runs; write its 0x address")
	case strings.HasPrefix(text, "sei1"):
		return errors.New("is a Cosmos address; write the 0x address that is linked to it")
	case common.IsHexAddress(text):
		return errors.New("lacks the 0x that starts an address")
	}
	return errors.New("is not an address, which is 0x and 40 hex digits")
}

// checkDestination refuses the addresses that nothing may be sent to.
func checkDestination(to, account common.Address) error {
	switch to {
	case common.Address{}:
		return errors.New("is the zero address, where funds are lost")
	case account:
		return errors.New("is the sending account itself")
	case contracts.EntryPointAddress:
		return ErrEntryPoint
	}
	return nil
}

func cutHexPrefix(text string) (digits string, found bool) {
	if !hasHexPrefix(text) {
		return text, false
	}
	return text[2:], true
}

func hasHexPrefix(text string) bool {
	return strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
}

// mentionsAddress reports whether text seems to hold an address, even a damaged one. "10x bonus"
// does not count. A line that holds an address is never skipped as a title, a header or a comment.
func mentionsAddress(text string) bool {
	for i := 1; i+1 < len(text); i++ {
		if (text[i] == 'x' || text[i] == 'X') && text[i-1] == '0' && text[i+1] != ' ' {
			return true
		}
	}
	return false
}

func isNotHex(r rune) bool {
	return (r < '0' || r > '9') && (r < 'a' || r > 'f') && (r < 'A' || r > 'F')
}
