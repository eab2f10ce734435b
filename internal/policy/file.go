package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/units"
)

// The words that stand in a policy file for what has no address or selector.
const (
	anyTarget  = "any"
	noSelector = "none"
	nativeName = "native"
)

type document struct {
	Allow []struct {
		To        string   `json:"to"`
		Selectors []string `json:"selectors"`
	} `json:"allow"`
	Caps []struct {
		Asset   string  `json:"asset"`
		PerCall *string `json:"per_call"`
		PerDay  *string `json:"per_day"`
	} `json:"caps"`
}

// Parse reads a policy file. It refuses anything that could be a mistake which loosens the policy.
func Parse(text string) (*Policy, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	var file document
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more after the closing brace")
	}
	if err := unambiguous(json.NewDecoder(strings.NewReader(text))); err != nil {
		return nil, err
	}
	if file.Allow == nil && len(file.Caps) == 0 {
		return nil, errors.New(`it has neither "allow" nor "caps", so it would allow everything`)
	}

	policy := &Policy{restricted: file.Allow != nil, caps: map[common.Address]limit{}}
	for i, allowed := range file.Allow {
		rule, err := parseRule(allowed.To, allowed.Selectors)
		if err != nil {
			return nil, fmt.Errorf("allow[%d]: %w", i, err)
		}
		policy.rules = append(policy.rules, rule)
	}
	for i, capped := range file.Caps {
		if err := policy.addCap(capped.Asset, capped.PerCall, capped.PerDay); err != nil {
			return nil, fmt.Errorf("caps[%d]: %w", i, err)
		}
	}
	return policy, nil
}

// unambiguous refuses what encoding/json lets through: a null, which it takes for an absent limit, and
// a repeated key, of which it keeps the last. It reads one value, which has been decoded already.
func unambiguous(decoder *json.Decoder) error {
	token, err := decoder.Token()
	if err != nil {
		return err
	}
	if token == nil {
		return errors.New("null is not a value here: leave the key out")
	}
	opening, nested := token.(json.Delim)
	if !nested {
		return nil
	}
	var keys []string
	for decoder.More() {
		if opening == '{' {
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			key := fmt.Sprint(token)
			for _, earlier := range keys {
				if strings.EqualFold(earlier, key) {
					return fmt.Errorf("the key %q is repeated", key)
				}
			}
			keys = append(keys, key)
		}
		if err := unambiguous(decoder); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

func parseRule(to string, selectors []string) (rule, error) {
	var parsed rule
	if to != anyTarget {
		target, err := config.ParseAddress(to)
		if err != nil {
			return rule{}, fmt.Errorf(`"to" must be an address or %q: %w`, anyTarget, err)
		}
		parsed.target = &target
	}
	if selectors != nil && len(selectors) == 0 {
		return rule{}, errors.New(`"selectors" is empty: leave it out to allow every function, or remove the rule to allow none`)
	}
	for _, text := range selectors {
		selector, err := parseSelector(text)
		if err != nil {
			return rule{}, err
		}
		parsed.selectors = append(parsed.selectors, selector)
	}
	return parsed, nil
}

var (
	signature = regexp.MustCompile(`^[\w$]+\([a-z0-9,()\[\]]*\)$`)
	// shorthand matches the type names that Solidity accepts and a selector does not.
	shorthand = regexp.MustCompile(`[(,]u?int[\[,)]`)
)

func parseSelector(text string) (selector, error) {
	if text == noSelector {
		return "", nil
	}
	if raw, err := hexutil.Decode(text); err == nil && len(raw) == selectorBytes {
		return selector(raw), nil
	}
	if !signature.MatchString(text) || shorthand.MatchString(text) {
		return "", fmt.Errorf(`selector %q is not like "0xa9059cbb", "transfer(address,uint256)" or %q`, text, noSelector)
	}
	return selectorOf(text), nil
}

func selectorOf(function string) selector {
	return selector(crypto.Keccak256([]byte(function))[:selectorBytes])
}

func (p *Policy) addCap(name string, perCall, perDay *string) (err error) {
	asset := call.Native
	if name != nativeName {
		if asset, err = config.ParseAddress(name); err != nil {
			return fmt.Errorf(`"asset" must be a token's address or %q: %w`, nativeName, err)
		}
	}
	if _, repeated := p.caps[asset]; repeated {
		return fmt.Errorf("%s has a cap already", assetName(asset))
	}
	if perCall == nil && perDay == nil {
		return errors.New(`it needs "per_call", "per_day" or both`)
	}
	var capped limit
	if capped.perCall, err = parseAmount("per_call", perCall); err != nil {
		return err
	}
	if capped.perDay, err = parseAmount("per_day", perDay); err != nil {
		return err
	}
	p.caps[asset] = capped
	return nil
}

func parseAmount(key string, text *string) (*big.Int, error) {
	if text == nil {
		return nil, nil
	}
	amount, err := units.Parse(*text, 0)
	if err != nil || !units.IsDigits(*text) {
		return nil, fmt.Errorf("%q is %q, which is not a whole number of base units", key, *text)
	}
	return amount, nil
}
