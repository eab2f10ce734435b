package devnet

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/sei-lanes/lanes/internal/contracts"
)

// Token is the test token on every devnet. It has 18 decimals, and anyone may mint it.
var Token = common.HexToAddress("0x7e57000000000000000000000000000000000001")

// What the genesis block hands out, in whole coins and tokens.
const (
	accountCoins  = 1_000_000_000
	depositCoins  = 1_000_000
	fundedCoins   = 1_000_000 // for each relayer and each address in Options.Fund
	fundedTokens  = 1_000_000_000_000
	tokenDecimals = 18
)

func whole(units uint64) *uint256.Int {
	return new(uint256.Int).Mul(uint256.NewInt(units), uint256.NewInt(params.Ether))
}

// newGenesis is a first block with only the protocol's own contracts.
func newGenesis(r rules) *core.Genesis {
	config := *params.AllDevChainProtocolChanges
	config.ChainID, config.AmsterdamTime, config.BogotaTime = new(big.Int).SetUint64(r.chainID), nil, nil
	if !r.osaka {
		config.OsakaTime = nil
	}
	now := time.Now()
	if r.amsterdam {
		config.AmsterdamTime = new(uint64(now.Add(r.amsterdamAfter).Unix()))
		config.OsakaTime = cmp.Or(config.OsakaTime, config.AmsterdamTime)
	}
	return &core.Genesis{
		Config:     &config,
		Timestamp:  uint64(now.Unix()),
		GasLimit:   cmp.Or(r.headerGas, r.blockGas),
		BaseFee:    big.NewInt(r.baseFee),
		Difficulty: new(big.Int),
		Alloc:      core.SystemContractAllocs(),
	}
}

// fillGenesis puts the contracts and the funds in the genesis block.
func (d *Devnet) fillGenesis(genesis *core.Genesis, o Options) error {
	s, err := newGenesisBuilder(genesis, d.Account.Address())
	if err != nil {
		return err
	}
	s.put(contracts.Create2Deployer, types.Account{Code: contracts.Create2DeployerCode, Nonce: 1})
	for _, contract := range []contracts.Deployment{contracts.EntryPointDeployment(), contracts.LaneAccountDeployment(), contracts.VenueDeployment()} {
		s.call(contracts.Create2Deployer, contract.CallData(), 0)
	}
	token := contracts.NewTestToken()
	s.construct(Contract{Token, append(common.FromHex(contracts.TestTokenMetaData.Bin), token.PackConstructor(tokenDecimals)...)})

	s.put(s.sender, types.Account{
		Balance: whole(accountCoins + depositCoins).ToBig(),
		Code:    types.AddressToEIP7702Delegation(contracts.LaneAccountDeployment().Address()),
	})
	s.call(contracts.EntryPointAddress, contracts.NewEntryPoint().PackDepositTo(s.sender), depositCoins)
	for _, relayer := range d.Relayers {
		s.state.AddBalance(relayer.Address(), whole(fundedCoins), tracing.BalanceIncreaseGenesisBalance)
	}
	for _, address := range o.Fund {
		s.state.AddBalance(address, whole(fundedCoins), tracing.BalanceIncreaseGenesisBalance)
	}
	for _, holder := range slices.Concat(o.Fund, []common.Address{s.sender}) {
		s.call(Token, token.PackMint(holder, whole(fundedTokens).ToBig()), 0)
	}

	for address, account := range o.Alloc {
		s.put(address, account)
	}
	for _, contract := range o.Contracts {
		s.construct(contract)
	}
	maps.Copy(genesis.Alloc, s.alloc())
	return s.err
}

// A genesisBuilder runs calls and constructors on the real EVM, and turns the resulting state into
// genesis accounts.
type genesisBuilder struct {
	sender  common.Address
	state   vm.StateDB
	evm     *vm.EVM
	written map[common.Address][]common.Hash // each changed account, with its changed slots
	err     error                            // the first failure
}

func newGenesisBuilder(genesis *core.Genesis, sender common.Address) (*genesisBuilder, error) {
	statedb, err := state.New(types.EmptyRootHash, state.NewDatabaseForTesting())
	if err != nil {
		return nil, err
	}
	s := &genesisBuilder{sender: sender, written: map[common.Address][]common.Hash{}}
	note := func(address common.Address, slots ...common.Hash) {
		s.written[address] = append(s.written[address], slots...)
	}
	s.state = state.NewHookedState(statedb, &tracing.Hooks{
		OnBalanceChange: func(address common.Address, _, _ *big.Int, _ tracing.BalanceChangeReason) { note(address) },
		OnNonceChange:   func(address common.Address, _, _ uint64) { note(address) },
		OnStorageChange: func(address common.Address, slot, _, _ common.Hash) { note(address, slot) },
	})
	s.evm = vm.NewEVM(vm.BlockContext{
		CanTransfer: core.CanTransfer,
		Transfer:    core.Transfer,
		GetHash:     func(uint64) common.Hash { return common.Hash{} },
		BlockNumber: new(big.Int),
		Time:        genesis.Timestamp,
		BaseFee:     genesis.BaseFee,
		BlobBaseFee: new(big.Int),
		Random:      new(common.Hash),
	}, s.state, genesis.Config, vm.Config{})
	s.evm.SetTxContext(vm.TxContext{Origin: sender, GasPrice: new(uint256.Int)})
	return s, nil
}

func (s *genesisBuilder) put(address common.Address, account types.Account) {
	if account.Balance != nil {
		s.state.AddBalance(address, uint256.MustFromBig(account.Balance), tracing.BalanceIncreaseGenesisBalance)
	}
	s.state.SetNonce(address, account.Nonce, tracing.NonceChangeGenesis)
	s.state.SetCode(address, account.Code, tracing.CodeChangeGenesis)
	for slot, value := range account.Storage {
		s.state.SetState(address, slot, value)
	}
}

func (s *genesisBuilder) call(to common.Address, data []byte, coins uint64) []byte {
	const gas = 1_000_000_000
	s.state.Prepare(s.evm.GetRules(), s.sender, common.Address{}, &to, nil, nil)
	result, _, err := s.evm.Call(s.sender, to, data, vm.NewGasBudget(gas, 0), whole(coins))
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("set up the contract at %s: %w", to, err)
	}
	return result
}

// construct runs the creation code at the address, so that the constructor sees it as its own.
func (s *genesisBuilder) construct(contract Contract) {
	s.put(contract.Address, types.Account{Code: contract.Creation, Nonce: 1})
	s.state.SetCode(contract.Address, s.call(contract.Address, nil, 0), tracing.CodeChangeGenesis)
}

func (s *genesisBuilder) alloc() types.GenesisAlloc {
	alloc := types.GenesisAlloc{}
	for address, slots := range s.written {
		account := types.Account{
			Balance: s.state.GetBalance(address).ToBig(),
			Nonce:   s.state.GetNonce(address),
			Code:    s.state.GetCode(address),
			Storage: map[common.Hash]common.Hash{},
		}
		for _, slot := range slots {
			account.Storage[slot] = s.state.GetState(address, slot)
		}
		alloc[address] = account
	}
	return alloc
}
