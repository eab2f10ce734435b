package callfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/units"
)

// Chain is the part of a node that checking a file needs. It is used concurrently.
type Chain interface {
	Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error)
	Code(ctx context.Context, addresses []common.Address, at chain.At) ([][]byte, error)
}

// Kind is the standard that an asset follows.
type Kind uint8

// The kinds of asset.
const (
	Native Kind = iota
	ERC20
	ERC721
	ERC1155
)

func (k Kind) String() string { return [...]string{"native", "erc20", "erc721", "erc1155"}[k] }

// Asset is the chain's coin or a token. Rows in the same asset share one Asset, so it must not be
// changed.
type Asset struct {
	Kind     Kind
	Address  common.Address // zero for the coin
	Symbol   string         // safe to print; empty if the contract has no symbol, or an unsafe one
	Decimals uint8          // zero for NFTs
}

// String is the asset as a file names it: "native" or the token's address.
func (a *Asset) String() string {
	if a.Kind == Native {
		return Native.String()
	}
	return a.Address.Hex()
}

// Name names the asset for a person: by its symbol, and a token also by its address.
func (a *Asset) Name() string {
	if a.Kind == Native {
		return a.Symbol
	}
	return strings.TrimSpace(a.Symbol + " " + a.String())
}

// Format writes an amount of base units in whole tokens.
func (a *Asset) Format(amount *big.Int) string { return units.Format(amount, a.Decimals) }

func coinOf(chainID uint64) *Asset {
	return &Asset{Kind: Native, Symbol: profile.Of(chainID).Coin, Decimals: units.Ether}
}

const (
	concurrentLookups = 32
	codesPerLookup    = 100
)

var (
	selectDecimals          = selectorOf("decimals()")
	selectSymbol            = selectorOf("symbol()")
	selectSupportsInterface = selectorOf("supportsInterface(bytes4)")
	interfaceERC721         = []byte{0x80, 0xac, 0x58, 0xcd}
	interfaceERC1155        = []byte{0xd9, 0xb6, 0x7a, 0x26}

	plainSymbol = regexp.MustCompile(`^[\pL\pN][\pL\pN\pS\pP ]{0,31}$`)
	oneString   = abi.Arguments{{Type: abi.Type{T: abi.StringTy}}}
)

// contract is what the chain reports about one address.
type contract struct {
	asToken, asNFT bool // which details to read, besides whether it has code

	hasCode, hasDecimals bool
	decimals             uint8
	symbol               string
	erc721, erc1155      bool
}

// contractSet holds each address that a file needs to look up, once.
type contractSet map[common.Address]*contract

func (d contractSet) entry(address common.Address) *contract {
	if d[address] == nil {
		d[address] = new(contract)
	}
	return d[address]
}

// fill makes all the lookups concurrently, so that a typical file waits for one round trip.
func (d contractSet) fill(ctx context.Context, node Chain) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrentLookups)
	addresses := make([]common.Address, 0, len(d))
	for address, entry := range d {
		addresses = append(addresses, address)
		token := tokenReader{node, address}
		if entry.asToken {
			group.Go(func() error { return entry.readDecimals(ctx, token) })
		}
		if entry.asNFT {
			group.Go(func() error { return entry.readKind(ctx, token) })
		}
		if entry.asToken || entry.asNFT {
			group.Go(func() error { return entry.readSymbol(ctx, token) })
		}
	}
	for some := range slices.Chunk(addresses, codesPerLookup) {
		group.Go(func() error {
			codes, err := node.Code(ctx, some, chain.Latest)
			if err != nil {
				return fmt.Errorf("reading the code of targets: %w", err)
			}
			for i, code := range codes {
				d[some[i]].hasCode = len(code) > 0
			}
			return nil
		})
	}
	return group.Wait()
}

func (c *contract) readDecimals(ctx context.Context, token tokenReader) error {
	answer, err := token.view(ctx, selectDecimals)
	if err != nil {
		return err
	}
	if decimals := firstWord(answer); decimals != nil && decimals.BitLen() <= 8 {
		c.hasDecimals, c.decimals = true, uint8(decimals.Uint64())
	}
	if c.decimals == 0 && !c.asNFT {
		// Some NFTs report zero decimals, and a list of their ids looks like a list of amounts. So
		// check whether this is an NFT.
		return c.readKind(ctx, token)
	}
	return nil
}

func (c *contract) readKind(ctx context.Context, token tokenReader) error {
	var group errgroup.Group
	ask := func(id []byte, supported *bool) {
		group.Go(func() error {
			answer, err := token.view(ctx, slices.Concat(selectSupportsInterface, common.RightPadBytes(id, wordBytes)))
			*supported = bytes.Equal(answer, word(common.Big1))
			return err
		})
	}
	ask(interfaceERC721, &c.erc721)
	ask(interfaceERC1155, &c.erc1155)
	return group.Wait()
}

func (c *contract) readSymbol(ctx context.Context, token tokenReader) error {
	answer, err := token.view(ctx, selectSymbol)
	symbol := string(bytes.TrimRight(answer, "\x00")) // a bytes32, in tokens older than the standard
	if values, unpackErr := oneString.Unpack(answer); unpackErr == nil {
		symbol, _ = values[0].(string)
	}
	if plainSymbol.MatchString(symbol) {
		c.symbol = symbol
	}
	return err
}

// asset checks that the contract is the kind of token that a row expects. An error reads as the
// rest of a sentence that starts with the token's address.
func (c *contract) asset(address common.Address, nft bool) (Asset, error) {
	asset := Asset{Address: address, Symbol: c.symbol}
	isNFT := c.erc721 != c.erc1155 // a contract that claims to be both says yes to any interface
	switch {
	case !c.hasCode:
		return asset, errors.New("has no code on this chain; is it another chain's address?")
	case nft && !isNFT:
		return asset, errors.New("is neither an ERC-721 nor an ERC-1155, by its own supportsInterface()")
	case nft && c.erc721:
		asset.Kind = ERC721
	case nft:
		asset.Kind = ERC1155
	case isNFT && c.decimals == 0:
		return asset, errors.New("is an NFT and has no decimals(); give its ids in a column named token_id")
	case !c.hasDecimals:
		return asset, errors.New("has no decimals(), so it is not an ERC-20 that amounts can be given in")
	default:
		asset.Kind, asset.Decimals = ERC20, c.decimals
	}
	return asset, nil
}

type tokenReader struct {
	node    Chain
	address common.Address
}

// view calls a view function. The answer is empty if the contract reverts, as it does when it lacks
// that function.
func (v tokenReader) view(ctx context.Context, data []byte) ([]byte, error) {
	answer, err := v.node.Call(ctx, chain.Message{To: v.address, Data: data}, chain.Latest)
	if reverted := new(chain.RevertError); err != nil && !errors.As(err, &reverted) {
		return nil, fmt.Errorf("reading token %s: %w", v.address, err)
	}
	return answer, nil
}

func firstWord(answer []byte) *big.Int {
	if len(answer) < wordBytes {
		return nil
	}
	return new(big.Int).SetBytes(answer[:wordBytes])
}
