package account

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Deploy deploys whichever are missing of the EntryPoint, LaneAccount and, if demo is set, the
// venue. Their addresses are the same on every chain.
func (s *Sender) Deploy(ctx context.Context, payer signer.Signer, demo bool) ([]Sent, error) {
	wanted := []contracts.Deployment{contracts.EntryPointDeployment(), contracts.LaneAccountDeployment()}
	if demo {
		wanted = append(wanted, contracts.VenueDeployment())
	}
	missing, hasDeployer, err := s.undeployed(ctx, wanted, chain.Latest)
	if err != nil || len(missing) == 0 {
		return nil, err
	}

	var sent []Sent
	if !hasDeployer {
		if sent, err = s.installDeployer(ctx, payer); err != nil {
			return sent, err
		}
	}
	txs := make([]Tx, len(missing))
	for i, deployment := range missing {
		txs[i] = Tx{Purpose: "deploy " + deployment.Name, To: contracts.Create2Deployer, Data: deployment.CallData()}
	}
	deployed, err := s.Send(ctx, payer, txs...)
	if sent = append(sent, deployed...); err != nil {
		return sent, unfinishedIfSent(sent, s.explainFailure(missing, err))
	}

	missing, _, err = s.undeployed(ctx, wanted, chain.At(sent[len(sent)-1].Block))
	if len(missing) > 0 {
		err = fmt.Errorf("deploy %s %w: there is still no code at %s", missing[0].Name, ErrFailed, missing[0].Address())
	}
	return sent, unfinished(err)
}

// explainFailure names the cause of an estimate that failed because code is too dear. The deployer reverts
// with no reason when a creation runs out of gas.
func (s *Sender) explainFailure(missing []contracts.Deployment, err error) error {
	if !errors.As(err, new(*chain.RevertError)) {
		return err
	}
	limits := s.Chain.Limits()
	largest := slices.MaxFunc(missing, func(a, b contracts.Deployment) int { return cmp.Compare(len(a.CallData()), len(b.CallData())) })
	// State gas is charged by the byte, for code as for a slot.
	need := uint64(len(largest.CallData())) * limits.Schedule.StateGas / params.StorageCreationSize
	if most := min(limits.BlockGas, limits.CallGas); need+need/16 > most {
		return &DeploymentGasError{Name: largest.Name, Need: need + need/16, Most: most}
	}
	return err
}

// unfinishedIfSent marks err as ErrUnfinished if anything was sent. An unmarked error tells the
// caller that nothing was.
func unfinishedIfSent(sent []Sent, err error) error {
	if len(sent) > 0 {
		return unfinished(err)
	}
	return err
}

// undeployed lists the deployments that have no code yet. Wanted must start with the EntryPoint and
// LaneAccount. Unexpected code at their addresses, or at the deployer's, is an error.
func (s *Sender) undeployed(ctx context.Context, wanted []contracts.Deployment, at chain.At) (missing []contracts.Deployment, hasDeployer bool, err error) {
	addresses := []common.Address{contracts.Create2Deployer}
	for _, deployment := range wanted {
		addresses = append(addresses, deployment.Address())
	}
	codes, err := s.Chain.Code(ctx, addresses, at)
	if err != nil {
		return nil, false, err
	}
	isDeployer := func(code []byte) bool { return bytes.Equal(code, contracts.Create2DeployerCode) }
	for i, expected := range []func([]byte) bool{isDeployer, contracts.IsEntryPoint, contracts.IsLaneAccount} {
		if classifyCode(codes[i], expected) == CodeForeign {
			return nil, false, &ForeignCodeError{addresses[i]}
		}
	}
	for i, deployment := range wanted {
		if len(codes[i+1]) == 0 {
			missing = append(missing, deployment)
		}
	}
	return missing, len(codes[0]) > 0, nil
}

// deployerCreation is the transaction that puts the CREATE2 deployer at the same address on every
// chain. It has no chain id. Its signature is made up, so nobody has its sender's key.
func deployerCreation() *types.Transaction {
	madeUp := new(big.Int).SetBytes(bytes.Repeat([]byte{0x22}, 32))
	return types.NewTx(&types.LegacyTx{
		GasPrice: big.NewInt(100e9), Gas: 100_000,
		Data: append(common.FromHex("604580600e600039806000f350fe"), contracts.Create2DeployerCode...),
		V:    big.NewInt(27), R: madeUp, S: madeUp,
	})
}

func (s *Sender) installDeployer(ctx context.Context, payer signer.Signer) ([]Sent, error) {
	const purpose = "install the CREATE2 deployer"
	impossible := func(why string) error {
		return &NoDeployerError{Address: contracts.Create2Deployer, Reason: why}
	}
	creation := deployerCreation()
	creator, err := types.Sender(types.HomesteadSigner{}, creation)
	if err != nil {
		return nil, err
	}
	wallet, err := s.wallet(ctx, creator)
	if err != nil {
		return nil, err
	}
	if wallet.Nonce > 0 {
		return nil, impossible("the one transaction that creates it has been spent")
	}
	if s.Chain.Info().Head.BaseFee.Cmp(creation.GasPrice()) > 0 {
		return nil, impossible("the base fee is above the 100 gwei that its creation pays")
	}
	// The chain would mine such a creation as a failure, and its one nonce would be gone for good.
	if s.Chain.Limits().Schedule.NewAccount > creation.Gas() {
		return nil, impossible("a new account costs more here than the 100,000 gas that its creation has")
	}

	var sent []Sent
	if shortfall := new(big.Int).Sub(creation.Cost(), wallet.Balance); shortfall.Sign() > 0 {
		// Coins sent to the creator can never be recovered. So first check that the node has no
		// objection to the creation other than the missing coins.
		refusal, err := s.sendOnce(ctx, creation)
		if err != nil {
			return nil, err
		}
		if refusal != nil && refusal.Class != chain.InsufficientFunds && refusal.Class != chain.AlreadyKnown {
			return nil, impossible("its creation was refused: " + refusal.Message)
		}
		if sent, err = s.Send(ctx, payer, Tx{Purpose: "pay for the CREATE2 deployer", To: creator, Value: shortfall}); err != nil {
			return nil, err
		}
	}
	sequence := txSequence{Sender: s, from: creator, window: 1, pending: []*pendingTx{{purpose: purpose, signed: []*types.Transaction{creation}}}}
	created, err := sequence.run(ctx)
	sent = append(sent, created...)
	return sent, unfinishedIfSent(sent, err)
}
