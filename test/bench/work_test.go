package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
)

// A workload deploys its contracts, sends its calls and measures the run.
type workload func(*fixture) result

// holder is an address with as few zero bytes as a real one, since those are cheaper to send.
func holder(i int) common.Address {
	return common.BytesToAddress(crypto.Keccak256(fmt.Append(nil, "holder ", i)))
}

// token deploys the standard token, and gives the account a billion of it.
func (s *fixture) token() common.Address { return s.tokenHeldBy(s.Account.Address()) }

func (s *fixture) tokenHeldBy(owner common.Address) common.Address {
	token := s.Node.Deploy(s.b, fixtures.StandardTokenMetaData.Bin)
	s.Node.Mint(s.b, token, owner, rig.Coins(1e9))
	return token
}

// payouts pays a token to holders who have none, or who have some already.
func payouts(rows int, existing bool) workload {
	return func(s *fixture) result {
		rows, token := scaled(rows), s.token()
		if existing {
			s.seedHolders(token, rows)
		}
		var file strings.Builder
		file.WriteString("receiver,amount\n")
		for i := range rows {
			fmt.Fprintf(&file, "%s,%d.5\n", holder(i), 1+i%100)
		}
		return s.send(rows, "submit", s.Write("payouts.csv", file.String()), "--token", token.Hex())
	}
}

// seedHolders writes balances into the token's storage, which leaves the lanes unused.
func (s *fixture) seedHolders(token common.Address, count int) {
	s.callForEachHolder(count, "anvil_setStorageAt", func(holder common.Address) []any {
		slot := crypto.Keccak256Hash(common.LeftPadBytes(holder[:], 32), make([]byte, 32))
		return []any{token, slot, common.Hash{31: 1}}
	})
	if s.Node.TokenBalance(s.b, token, holder(count-1)).Sign() == 0 {
		s.b.Fatal("the token does not keep its balances in slot 0")
	}
}

// callForEachHolder calls a method of the node once for each of the first count holders.
func (s *fixture) callForEachHolder(count int, method string, params func(common.Address) []any) {
	calls := make([]rpc.BatchElem, count)
	for i := range calls {
		calls[i] = rpc.BatchElem{Method: method, Args: params(holder(i)), Result: new(json.RawMessage)}
	}
	for batch := range slices.Chunk(calls, 1000) {
		if err := s.Node.Eth.Client().BatchCall(batch); err != nil {
			s.b.Fatal(err)
		}
	}
}

type fileCall struct {
	To       common.Address `json:"to"`
	Value    *hexutil.Big   `json:"value,omitempty"`
	Data     hexutil.Bytes  `json:"data,omitempty"`
	Order    string         `json:"order,omitempty"`
	Deadline int64          `json:"deadline,omitempty"`
}

func (s *fixture) callFile(count int, line func(i int) fileCall) string {
	var file bytes.Buffer
	for i := range count {
		file.Write(append(must(json.Marshal(line(i))), '\n'))
	}
	return s.Write("calls.jsonl", file.String())
}

// fromFile submits a file of count calls. Prepare returns the function that makes each one.
func fromFile(count int, prepare func(*fixture) func(i int) fileCall) workload {
	return func(s *fixture) result {
		count := scaled(count)
		return s.send(count, "submit", s.callFile(count, prepare(s)))
	}
}

func venueOrders(s *fixture) func(int) fileCall {
	client := s.dial(s.Node.URL)
	defer client.Close()
	order := must(bench.DirectOrders(s.b.Context(), client, s.Venue))
	return func(int) fileCall { return fileCall{To: s.Venue, Data: order()} }
}

// mixedCalls mixes oracle updates, token transfers and venue orders.
func mixedCalls(s *fixture) func(int) fileCall {
	oracle, token, order := s.Node.Deploy(s.b, fixtures.OracleMetaData.Bin), s.token(), venueOrders(s)
	return func(i int) fileCall {
		switch i % 8 {
		case 0:
			return order(i)
		case 1, 4, 6:
			return fileCall{To: token, Data: contracts.NewTestToken().PackTransfer(holder(i), rig.Coins(1))}
		}
		return fileCall{To: oracle, Data: fixtures.NewOracle().PackUpdate(big.NewInt(int64(i%64)), big.NewInt(int64(i)))}
	}
}

// tenKilobytes gives each call its own bytes, since a pack would carry shared bytes only once. None is
// zero, which would cost less.
func tenKilobytes(s *fixture) func(int) fileCall {
	counter := s.Node.Deploy(s.b, fixtures.CounterMetaData.Bin)
	random := rand.New(rand.NewPCG(1, 2))
	return func(i int) fileCall {
		data := fixtures.NewCounter().PackHit(big.NewInt(int64(i)))
		for range 10 << 10 {
			data = append(data, byte(1+random.IntN(255)))
		}
		return fileCall{To: counter, Data: data}
	}
}

// inOrder spreads calls over keys. Each reverts unless it follows the last of its key.
func inOrder(keys int) func(*fixture) func(int) fileCall {
	return func(s *fixture) func(int) fileCall {
		keys, sequenced := scaled(keys), s.Node.Deploy(s.b, fixtures.SequencedMetaData.Bin)
		return func(i int) fileCall {
			key, step := big.NewInt(int64(i%keys)), big.NewInt(int64(i/keys))
			return fileCall{To: sequenced, Data: fixtures.NewSequenced().PackStep(key, step), Order: key.String()}
		}
	}
}

// someRevert sends transfers of which every twentieth reverts on chain.
func someRevert(count int) workload {
	return func(s *fixture) result {
		count, token := scaled(count), s.token()
		s.exit = 1
		return s.send(count, "submit", "--send-reverting", s.callFile(count, func(i int) fileCall {
			amount := rig.Coins(1)
			if i%20 == 0 {
				amount = rig.Coins(2e9)
			}
			return fileCall{To: token, Data: contracts.NewTestToken().PackTransfer(holder(i), amount)}
		}))
	}
}

// demoOrders runs the demo orders with a command.
func demoOrders(count int, args ...string) workload {
	return func(s *fixture) result {
		count := scaled(count)
		s.User = s.With(fmt.Sprint("ORDERS=", count))
		return s.send(count, args...)
	}
}

// packedSwaps runs the demo swaps against the stand-in for DragonSwap.
func packedSwaps(count int) workload {
	return func(s *fixture) result {
		for address, creation := range dex.StandIn() {
			s.Node.PlaceAt(s.b, address, creation)
		}
		s.Node.Mint(s.b, dex.USDC, s.Account.Address(), big.NewInt(200e6))
		s.Via(s.Node.URL).Run("swap", "setup").Want(0)
		s.User = s.With("MAX_CALLS_PER_OP=auto", "MAX_OPS_PER_BUNDLE=auto")
		return demoOrders(count, "swap", "submit")(s)
	}
}

// oneKeyAmongOthers gives every eleventh call the same order key, and makes the rest payouts.
func oneKeyAmongOthers(s *fixture) func(int) fileCall {
	token, sequenced := s.token(), s.Node.Deploy(s.b, fixtures.SequencedMetaData.Bin)
	return func(i int) fileCall {
		if i%11 == 0 {
			return fileCall{To: sequenced, Data: fixtures.NewSequenced().PackStep(common.Big1, big.NewInt(int64(i/11))), Order: "key"}
		}
		return fileCall{To: token, Data: contracts.NewTestToken().PackTransfer(holder(i), rig.Coins(1))}
	}
}

func onPostgres(work workload) workload {
	return func(s *fixture) result {
		s.User = s.With("JOURNAL_URL=" + journaltest.StartPostgres(s.b).URL)
		return work(s)
	}
}
