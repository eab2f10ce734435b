// Package withdrawal empties a setup into an address outside it. It checks the destination, the tokens
// and the policy before anything moves, and package account sends the transactions.
package withdrawal

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Request is a setup to empty, and where to.
type Request struct {
	Chain   *chain.Client
	Roster  account.Roster
	Journal *journal.Journal // whose lock is held
	Policy  *policy.Policy   // nil allows everything

	To     common.Address
	Assets []*callfile.Asset // the coin goes whether or not it is among them
}

// Plan is a request that has passed every check, with what it will move.
type Plan struct {
	Request
	Setup       account.Snapshot
	Destination account.Holder
	Tokens      []Token
	// Staying are tokens that the account has lately paid and still holds, and that the request leaves out.
	Staying []Token
}

// Token is the account's whole balance of a token, in base units.
type Token struct {
	*callfile.Asset
	Amount *big.Int
	// Arrives is less than Amount if the token keeps a fee.
	Arrives *big.Int
}

// Prepare checks a request against the chain and the policy. It signs nothing.
func Prepare(ctx context.Context, request Request) (*Plan, error) {
	setup, err := account.Inspect(ctx, request.Chain, request.Roster)
	if err != nil {
		return nil, err
	}
	if err := setup.CheckCanReceive(); err != nil {
		return nil, err
	}
	p := &Plan{Request: request, Setup: setup}
	if err := p.checkDestination(ctx); err != nil {
		return nil, err
	}
	for _, asset := range request.Assets {
		if asset.Kind == callfile.Native || p.moves(asset.Address) {
			continue
		}
		token, err := p.readToken(ctx, asset)
		if err != nil {
			return nil, err
		}
		p.Tokens = append(p.Tokens, token)
	}
	if err := p.checkPolicy(); err != nil {
		return nil, err
	}
	return p, p.findStaying(ctx)
}

func (p *Plan) moves(token common.Address) bool {
	return slices.ContainsFunc(p.Tokens, func(t Token) bool { return t.Address == token })
}

// findStaying looks for a forgotten token among those of the journal's latest payments.
func (p *Plan) findStaying(ctx context.Context) error {
	const outcomesRead, tokensRead = 10_000, 32
	serial := p.Journal.Serial()
	outcomes, err := p.Journal.Outcomes(ctx, serial-min(serial, outcomesRead), outcomesRead)
	if err != nil {
		return err
	}
	var paid []common.Address
	for _, outcome := range slices.Backward(outcomes) {
		payment := outcome.Payment
		if payment != nil && payment.Standard == call.ERC20 && len(paid) < tokensRead && !p.moves(payment.Token) && !slices.Contains(paid, payment.Token) {
			paid = append(paid, payment.Token)
		}
	}
	for _, address := range paid {
		// A token that no longer answers must not keep anyone from leaving.
		asset, lookupErr := callfile.LookUpAsset(ctx, p.Chain, p.Chain.Info().ChainID, "token", address.Hex())
		amount, readErr := account.TokenBalance(ctx, p.Chain, address, p.Roster.Account, chain.Latest)
		if lookupErr == nil && readErr == nil && amount.Sign() > 0 {
			p.Staying = append(p.Staying, Token{Asset: asset, Amount: amount})
		}
	}
	return nil
}

// simulator runs calls as the account, whether or not that is delegated.
func (p *Plan) simulator() packing.Simulator {
	proposal := packing.Proposal{Chain: p.Chain, Account: p.Roster.Account}
	if delegate := p.Setup.Delegate; delegate == nil || delegate.Code != account.CodeExpected {
		proposal.Code = map[common.Address][]byte{proposal.Account: contracts.LaneAccountRuntime()}
	}
	return proposal.Simulator()
}

// readToken refuses a token whose transfer would fail, or deliver nothing.
func (p *Plan) readToken(ctx context.Context, asset *callfile.Asset) (Token, error) {
	amount, err := account.TokenBalance(ctx, p.Chain, asset.Address, p.Roster.Account, chain.Latest)
	token := Token{Asset: asset, Amount: amount, Arrives: amount}
	if err != nil || amount.Sign() == 0 {
		return token, err
	}
	transfer := []call.Step{p.departure().TokenTransfer(call.Spend{Asset: asset.Address, Amount: amount})}
	received, err := p.simulator().Deliveries(ctx, transfer)
	if err != nil {
		return token, fmt.Errorf("simulating the transfer of %s: %w", asset.Name(), err)
	}
	if token.Arrives = received[0]; token.Arrives != nil && token.Arrives.Sign() > 0 {
		return token, nil
	}
	refusal := &TokenError{Asset: asset, Reason: "nothing would arrive"}
	if trials, err := p.simulator().Read(ctx, transfer, 0); err == nil && token.Arrives == nil {
		refusal.Reason = trials[0].Reason()
	}
	return token, refusal
}

// TokenError means that a token cannot be sent to the destination.
type TokenError struct {
	Asset  *callfile.Asset
	Reason string
}

func (e *TokenError) Error() string {
	return fmt.Sprintf("the transfer of %s would fail: %s", e.Asset.Name(), e.Reason)
}

func (p *Plan) departure() account.Departure {
	departure := account.Departure{To: p.To, Coins: p.Setup.AllCoins()}
	for _, token := range p.Tokens {
		if token.Amount.Sign() > 0 {
			departure.Tokens = append(departure.Tokens, call.Spend{Asset: token.Address, Amount: token.Amount})
		}
	}
	return departure
}

// steps are the transfers that leave the account, with the coins at their most.
func (p *Plan) steps() (steps []call.Step) {
	departure := p.departure()
	for _, token := range departure.Tokens {
		steps = append(steps, departure.TokenTransfer(token))
	}
	if departure.Coins.Sign() > 0 {
		steps = append(steps, call.Step{To: p.To, Value: departure.Coins})
	}
	return steps
}

// Empty reports whether there is nothing to move.
func (p *Plan) Empty() bool { return len(p.steps()) == 0 }

func (p *Plan) checkPolicy() error {
	if p.Policy == nil {
		return nil
	}
	spends := call.Totals{}
	if err := p.Policy.Check(&call.Call{Steps: p.steps()}, spends); err != nil {
		return err
	}
	return admission.NewDailyCaps(p.Journal.Used, time.Now()).Admit(admission.Claim{Policy: p.Policy, Spends: spends})
}

// Run carries the plan out, and counts what left against the daily caps, even if it then failed.
func (p *Plan) Run(ctx context.Context, sender *account.Sender, owner signer.Signer, relayers []signer.Signer) (account.Emptied, error) {
	emptied, err := sender.Empty(ctx, owner, relayers, p.departure())
	for _, moved := range emptied.Moved {
		charge := journal.Record{Charged: &journal.Charged{Asset: moved.Asset, Amount: moved.Amount, At: time.Now()}}
		if _, commitErr := p.Journal.Commit(context.WithoutCancel(ctx), charge); commitErr != nil {
			return emptied, errors.Join(err, fmt.Errorf("counting what was sent against the daily caps %w: %w", account.ErrFailed, commitErr))
		}
	}
	return emptied, err
}
