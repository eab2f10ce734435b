package bench

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	stubChainID   = 1328
	stubBlockGas  = 12_500_000
	stubCallGas   = 26_000
	stubAllowance = 37_500
)

var (
	stubToken     = common.Address{0x70}
	entryPointABI = contracts.NewEntryPoint().GetABI()
	accountABI    = contracts.NewLaneAccount().GetABI()
	tokenABI      = contracts.NewTestToken().GetABI()
)

// stub is a chain that executes nothing and answers at once, so that only the tool's own time is
// measured. Each bundle is a block, in which every call succeeds.
type stub struct {
	domain         userop.Domain
	entryPointCode []byte

	mu     sync.Mutex
	blocks []stubBlock
	mined  map[common.Hash]int // the block of each transaction
	nonces map[common.Address]uint64
	lanes  map[uint64]uint64
	calls  int
	lock   common.Hash // the account's storage slot
}

type stubBlock struct {
	Number       hexutil.Uint64 `json:"number"`
	Hash         common.Hash    `json:"hash"`
	ParentHash   common.Hash    `json:"parentHash"`
	Timestamp    hexutil.Uint64 `json:"timestamp"`
	GasUsed      hexutil.Uint64 `json:"gasUsed"`
	GasLimit     hexutil.Uint64 `json:"gasLimit"`
	Transactions []common.Hash  `json:"transactions"`
	operations   []stubOperation
}

func startStub(b *testing.B, account common.Address, entryPointCode []byte) (*stub, string) {
	s := &stub{
		domain:         userop.Domain{ChainID: stubChainID, Account: account, Delegate: contracts.LaneAccountDeployment().Address()},
		entryPointCode: entryPointCode,
		blocks:         []stubBlock{{Hash: blockHash(0), GasLimit: stubBlockGas}},
		nonces:         map[common.Address]uint64{}, lanes: map[uint64]uint64{}, mined: map[common.Hash]int{},
	}
	server := rpc.NewServer()
	if err := errors.Join(server.RegisterName("eth", s), server.RegisterName("anvil", stubIdentity{})); err != nil {
		b.Fatal(err)
	}
	listener := httptest.NewServer(server)
	b.Cleanup(listener.Close)
	return s, listener.URL
}

func blockHash(number int) common.Hash { return common.BigToHash(big.NewInt(int64(number) + 1)) }

type stubIdentity struct{}

func (stubIdentity) Metadata() struct{ InstanceID string } {
	return struct{ InstanceID string }{"stub"}
}

func (*stub) ChainId() hexutil.Uint64              { return stubChainID } //nolint:revive // the method's name is the RPC's
func (*stub) GasPrice() hexutil.Uint64             { return params.GWei }
func (*stub) MaxPriorityFeePerGas() hexutil.Uint64 { return params.GWei }

func (*stub) GetBalance(common.Address, rpc.BlockNumber) *hexutil.Big {
	return (*hexutil.Big)(rig.Coins(1e9))
}

func (s *stub) GetTransactionCount(address common.Address, _ rpc.BlockNumber) hexutil.Uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return hexutil.Uint64(s.nonces[address])
}

func (s *stub) GetStorageAt(common.Address, common.Hash, rpc.BlockNumber) common.Hash {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lock
}

func (s *stub) GetCode(address common.Address, _ rpc.BlockNumber) hexutil.Bytes {
	return map[common.Address][]byte{
		contracts.EntryPointAddress: s.entryPointCode,
		s.domain.Delegate:           contracts.LaneAccountRuntime(),
		s.domain.Account:            types.AddressToEIP7702Delegation(s.domain.Delegate),
		stubToken:                   {0},
	}[address]
}

func (s *stub) GetBlockByNumber(number rpc.BlockNumber, _ bool) *stubBlock {
	s.mu.Lock()
	defer s.mu.Unlock()
	if number < 0 {
		number = rpc.BlockNumber(len(s.blocks) - 1)
	}
	if int(number) >= len(s.blocks) {
		return nil
	}
	return &s.blocks[number]
}

// GetLogs answers only the check that logs can be read. Every block is the tool's own, so it reads receipts.
func (s *stub) GetLogs(json.RawMessage) json.RawMessage { return json.RawMessage("[]") }

func (s *stub) GetTransactionReceipt(hash common.Hash) json.RawMessage {
	s.mu.Lock()
	number, found := s.mined[hash]
	block := s.blocks[number]
	s.mu.Unlock()
	if !found {
		return json.RawMessage("null")
	}
	return fmt.Appendf(nil, `{"transactionHash":"%s","blockHash":"%s","blockNumber":"%s","status":"0x1","gasUsed":"0x0","effectiveGasPrice":"0x1","logs":%s}`,
		hash, block.Hash, block.Number, block.logsJSON(s.domain.Account))
}

func (s *stub) Call(message struct {
	To   common.Address
	Data hexutil.Bytes
}, _ rpc.BlockNumber, _ *json.RawMessage,
) (hexutil.Bytes, error) {
	contract := map[common.Address]abi.ABI{
		contracts.EntryPointAddress: entryPointABI, s.domain.Account: accountABI, s.domain.Delegate: accountABI, stubToken: tokenABI,
	}[message.To]
	data := message.Data
	method, err := contract.MethodById(data)
	if err != nil {
		return hexutil.Bytes{}, nil // as an address with no code answers
	}
	switch method.Name {
	case "simulatePack":
		return method.Outputs.Pack(simulationReport(must(userop.DecodePack(data))))
	case "sequences":
		arguments := must(method.Inputs.Unpack(data[4:]))
		s.mu.Lock()
		defer s.mu.Unlock()
		next := make([]uint64, arguments[2].(*big.Int).Int64())
		for i := range next {
			next[i] = s.lanes[arguments[1].(*big.Int).Uint64()+uint64(i)]
		}
		return method.Outputs.Pack(next)
	case "decimals":
		return method.Outputs.Pack(uint8(18))
	case "symbol":
		return method.Outputs.Pack("STUB")
	default:
		return method.Outputs.Pack(rig.Coins(1e12))
	}
}

// simulationReport says that every call succeeds, in the layout of contracts/PackSimulator.sol. A measured
// transfer returns its whole amount, and a question about a balance a large one.
func simulationReport(entries []userop.Entry) (report []byte) {
	for _, entry := range entries {
		var output []byte
		if entry.Logged {
			amount := rig.Coins(1e12)
			if transfer := entry.Call(entry.To).Payment(); transfer != nil {
				amount = transfer.Amount
			}
			output = common.BigToHash(amount).Bytes()
		}
		report = append(report, byte(userop.Succeeded), 0)
		for _, gas := range []uint32{stubCallGas, stubAllowance, stubBlockGas} {
			report = binary.BigEndian.AppendUint32(report, gas)
		}
		report = append(binary.BigEndian.AppendUint16(report, uint16(len(output))), output...)
	}
	return report
}

func (s *stub) SendRawTransaction(raw hexutil.Bytes) (common.Hash, error) {
	var tx types.Transaction
	if err := tx.UnmarshalBinary(raw); err != nil {
		return common.Hash{}, err
	}
	sender := must(types.Sender(types.LatestSignerForChainID(tx.ChainId()), &tx))
	ops := abi.ConvertType(must(entryPointABI.Methods["handleOps"].Inputs.Unpack(tx.Data()[4:]))[0], new([]contracts.PackedUserOperation))

	s.mu.Lock()
	defer s.mu.Unlock()
	if tx.Nonce() != s.nonces[sender] {
		return common.Hash{}, errors.New("nonce too low")
	}
	s.nonces[sender]++
	number := len(s.blocks)
	block := stubBlock{
		Number: hexutil.Uint64(number), Hash: blockHash(number), ParentHash: blockHash(number - 1),
		GasLimit: stubBlockGas, Transactions: []common.Hash{crypto.Keccak256Hash(raw)},
	}
	for _, op := range *ops.(*[]contracts.PackedUserOperation) {
		block.operations = append(block.operations, s.run(op))
	}
	s.mined[block.Transactions[0]] = number
	s.blocks = append(s.blocks, block)
	return block.Transactions[0], nil
}

// run counts an operation's calls, which are all token transfers, and records their success.
func (s *stub) run(packed contracts.PackedUserOperation) stubOperation {
	slot, _ := lane.SlotOf(packed.Nonce)
	s.lanes[slot.Lane]++
	entries := must(userop.DecodePack(packed.CallData))
	s.calls += len(entries)
	header := userop.HeaderOf(packed.CallData)
	binary.BigEndian.PutUint64(s.lock[8:], binary.BigEndian.Uint64(s.lock[8:])+header.Stamp)
	copy(s.lock[16:], header.Word[:])
	transfers := make([]stubTransfer, len(entries))
	for i, entry := range entries {
		transfers[i] = stubTransfer(entry.Data[4:])
	}
	hash := s.domain.Hash(&userop.Op{
		Slot: slot, CallData: packed.CallData, PreVerificationGas: packed.PreVerificationGas.Uint64(),
		VerificationGas: binary.BigEndian.Uint64(packed.AccountGasLimits[8:]), CallGas: binary.BigEndian.Uint64(packed.AccountGasLimits[24:]),
		Tip: new(big.Int).SetBytes(packed.GasFees[:16]), FeeCap: new(big.Int).SetBytes(packed.GasFees[16:]),
	})
	summary, event := accountABI.Events["PackExecuted"], entryPointABI.Events["UserOperationEvent"]
	return stubOperation{transfers, []types.Log{
		{Address: s.domain.Account, Topics: []common.Hash{summary.ID}, Data: must(summary.Inputs.Pack(big.NewInt(int64(len(entries))), common.Big0))},
		{
			Address: contracts.EntryPointAddress, Topics: []common.Hash{event.ID, hash, common.BytesToHash(s.domain.Account[:]), {}},
			Data: must(event.Inputs.NonIndexed().Pack(packed.Nonce, true, common.Big1, common.Big1)),
		},
	}}
}
