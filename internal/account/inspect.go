package account

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// Roster holds the addresses of one setup: an account, its LaneAccount and its relayers.
type Roster struct {
	Account common.Address
	// Implementation is the LaneAccount to delegate to. Zero means where Deploy puts it.
	Implementation common.Address
	Relayers       []common.Address
}

func (r Roster) implementation() common.Address {
	if r.Implementation == (common.Address{}) {
		return contracts.LaneAccountDeployment().Address()
	}
	return r.Implementation
}

// Code says how the code at an address compares with what this build expects there.
type Code string

// The results of that comparison.
const (
	CodeMissing  Code = "missing"
	CodeExpected Code = "expected"
	// CodeFirstVersion is the first LaneAccount that lanes released. Its accounts need an upgrade.
	CodeFirstVersion Code = "first_version"
	// CodeOtherVersion is any other LaneAccount that is not this build's, such as one without packs.
	CodeOtherVersion Code = "other_version"
	CodeForeign      Code = "foreign"
)

// Contract is an address, and how its code compares with what is expected there.
type Contract struct {
	Address common.Address `json:"address"`
	Code    Code           `json:"code"`
}

// Holder is an address that sends transactions.
type Holder struct {
	Address common.Address
	chain.Wallet
	HasCode bool // a delegation counts
}

// ReadHolder reads one address at the latest block, in one round trip.
func ReadHolder(ctx context.Context, node Reader, address common.Address) (Holder, error) {
	holder, addresses := Holder{Address: address}, []common.Address{address}
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() error {
		wallets, err := node.Wallets(ctx, addresses, chain.Latest)
		if err == nil {
			holder.Wallet = wallets[0]
		}
		return err
	})
	reads.Go(func() error {
		codes, err := node.Code(ctx, addresses, chain.Latest)
		holder.HasCode = err == nil && len(codes[0]) > 0
		return err
	})
	err := reads.Wait()
	return holder, err
}

// Snapshot is a setup as the chain has it.
type Snapshot struct {
	EntryPoint     Contract
	Implementation Contract
	Delegate       *Contract // nil when the account has no delegation
	Account        Holder
	Deposit        *big.Int
	Relayers       []Holder
	GasPrice       *big.Int

	schedule chain.GasSchedule
}

// Inspect reads a setup in one round trip. It takes a second one if the account is delegated to
// something other than the roster's implementation.
func Inspect(ctx context.Context, node Reader, roster Roster) (Snapshot, error) {
	return inspectAt(ctx, node, roster, chain.Latest)
}

func inspectAt(ctx context.Context, node Reader, roster Roster, at chain.At) (Snapshot, error) {
	implementation := roster.implementation()
	holders := append([]common.Address{roster.Account}, roster.Relayers...)

	var codes [][]byte
	var wallets []chain.Wallet
	var deposit []byte
	var depositErr error
	reads, readCtx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		codes, err = node.Code(readCtx, append([]common.Address{contracts.EntryPointAddress, implementation}, holders...), at)
		return err
	})
	reads.Go(func() (err error) {
		wallets, err = node.Wallets(readCtx, holders, at)
		return err
	})
	reads.Go(func() error {
		// A failure here matters only if the code at that address turns out to be the EntryPoint.
		balanceOf := chain.Message{To: contracts.EntryPointAddress, Data: contracts.NewEntryPoint().PackBalanceOf(roster.Account)}
		deposit, depositErr = node.Call(readCtx, balanceOf, at)
		return nil
	})
	if err := reads.Wait(); err != nil {
		return Snapshot{}, fmt.Errorf("reading the account: %w", err)
	}
	entryPointCode, implementationCode, holderCodes := codes[0], codes[1], codes[2:]

	found := make([]Holder, len(holders))
	for i, address := range holders {
		found[i] = Holder{Address: address, Wallet: wallets[i], HasCode: len(holderCodes[i]) > 0}
	}
	snapshot := Snapshot{
		EntryPoint:     Contract{contracts.EntryPointAddress, classifyCode(entryPointCode, contracts.IsEntryPoint)},
		Implementation: Contract{implementation, laneAccountCode(implementationCode)},
		Account:        found[0],
		Relayers:       found[1:],
		Deposit:        new(big.Int),
		GasPrice:       node.Info().Fees.GasPrice,
		schedule:       node.Limits().Schedule,
	}
	if snapshot.EntryPoint.Code == CodeExpected {
		if depositErr != nil {
			return Snapshot{}, fmt.Errorf("reading the deposit: %w", depositErr)
		}
		snapshot.Deposit.SetBytes(deposit)
	}

	delegate, delegated := types.ParseDelegation(holderCodes[0])
	switch {
	case !delegated:
	case delegate == implementation:
		snapshot.Delegate = &Contract{delegate, snapshot.Implementation.Code}
	default:
		code, err := node.Code(ctx, []common.Address{delegate}, at)
		if err != nil {
			return Snapshot{}, fmt.Errorf("reading the account's delegate: %w", err)
		}
		snapshot.Delegate = &Contract{delegate, laneAccountCode(code[0])}
	}
	return snapshot, nil
}

// inspectAfter reads a setup at the block of the last transaction sent. A lagging node then fails
// the read, where at the latest tag it would return stale state.
func inspectAfter(ctx context.Context, node Reader, roster Roster, sent []Sent) (Snapshot, error) {
	var block uint64
	for _, one := range sent {
		block = max(block, one.Block)
	}
	snapshot, err := inspectAt(ctx, node, roster, chain.At(block))
	return snapshot, unfinished(err)
}

func unfinished(err error) error {
	if err == nil || errors.Is(err, ErrUnfinished) || errors.Is(err, ErrFailed) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnfinished, err)
}

func classifyCode(code []byte, expected func([]byte) bool) Code {
	switch {
	case len(code) == 0:
		return CodeMissing
	case expected(code):
		return CodeExpected
	default:
		return CodeForeign
	}
}

// firstVersionHash is the hash of the first LaneAccount's code.
var firstVersionHash = common.HexToHash("0x3f86054d1b794d4f961090da728ec6043a693a431c4ac6f76af3f16ee85741df")

// laneAccountCode recognises the first version of LaneAccount exactly, and any other by the ADMIN_LANE
// selector in its code. That chooses the error message: lanes sends through none of them.
func laneAccountCode(code []byte) Code {
	switch found := classifyCode(code, contracts.IsLaneAccount); {
	case found != CodeForeign:
		return found
	case crypto.Keccak256Hash(code) == firstVersionHash:
		return CodeFirstVersion
	case bytes.Contains(code, contracts.NewLaneAccount().PackADMINLANE()):
		return CodeOtherVersion
	}
	return CodeForeign
}

// Delegated reports whether the account is delegated to the implementation of its roster.
func (s Snapshot) Delegated() bool {
	return s.Delegate != nil && s.Delegate.Address == s.Implementation.Address
}

// AllCoins is the wei that the account, the deposit and the relayers hold together.
func (s Snapshot) AllCoins() *big.Int {
	held := new(big.Int).Add(s.Account.Balance, s.Deposit)
	for _, relayer := range s.Relayers {
		held.Add(held, relayer.Balance)
	}
	return held
}
