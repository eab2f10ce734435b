package devnet

import (
	"encoding/binary"
	"errors"
	"math/big"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/ethclient/gethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/gorilla/websocket"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

func started(t *testing.T, options Options) (*Devnet, *ethclient.Client) {
	d := must(Start(options))
	t.Cleanup(func() { wantRefusal(t, d.Close(), "") })
	return d, dial(t, d.URL)
}

func dial(t *testing.T, url string) *ethclient.Client {
	client := must(ethclient.Dial(url))
	t.Cleanup(client.Close)
	return client
}

func view(t *testing.T, client *ethclient.Client, to common.Address, data []byte) *big.Int {
	return new(big.Int).SetBytes(must(client.CallContract(t.Context(), ethereum.CallMsg{To: &to, Data: data}, nil)))
}

func TestGenesisIsReadyToSend(t *testing.T) {
	t.Parallel()
	token, entryPoint := contracts.NewTestToken(), contracts.NewEntryPoint()
	guest, stranger, sixDecimals := common.Address{1}, common.Address{2}, common.Address{3}
	d, client := started(t, Options{
		ChainID: 77, Relayers: 2, RelayerStart: 5, Fund: []common.Address{guest},
		Alloc:     types.GenesisAlloc{stranger: {Nonce: 9, Storage: map[common.Hash]common.Hash{{1}: {2}}}},
		Contracts: []Contract{{sixDecimals, append(common.FromHex(contracts.TestTokenMetaData.Bin), token.PackConstructor(6)...)}},
	})
	ctx, account := t.Context(), d.Account.Address()
	code := func(at common.Address) []byte { return must(client.CodeAt(ctx, at, nil)) }
	coins := func(of common.Address) string { return must(client.BalanceAt(ctx, of, nil)).String() }

	equal(t, "EntryPoint", contracts.IsEntryPoint(code(contracts.EntryPointAddress)), true)
	equal(t, "its domain", common.BigToHash(view(t, client, contracts.EntryPointAddress, entryPoint.PackGetDomainSeparatorV4())), contracts.DomainSeparator(big.NewInt(77)))
	creator := common.BigToAddress(view(t, client, contracts.EntryPointAddress, entryPoint.PackSenderCreator()))
	equal(t, "the contract that its constructor made", len(code(creator)) > 0, true)
	delegate, _ := types.ParseDelegation(code(account))
	equal(t, "the delegate", contracts.IsLaneAccount(code(delegate)), true)
	equal(t, "the venue's mark", view(t, client, contracts.VenueDeployment().Address(), contracts.NewMockPerpVenue().PackMarkPx()).String(), whole(100).Dec())
	equal(t, "deposit", view(t, client, contracts.EntryPointAddress, entryPoint.PackBalanceOf(account)).String(), whole(depositCoins).Dec())
	equal(t, "the account's coins", coins(account), whole(accountCoins).Dec())
	for _, holder := range []common.Address{account, guest} {
		equal(t, "tokens", view(t, client, Token, token.PackBalanceOf(holder)).String(), whole(fundedTokens).Dec())
	}
	for i, key := range must(d.Mnemonic.Keys(4, 4)) {
		equal(t, "funded", coins(key.Address()) != "0", i == 1 || i == 2)
	}
	equal(t, "the guest's coins", coins(guest), whole(fundedCoins).Dec())
	equal(t, "an immutable", view(t, client, sixDecimals, token.PackDecimals()).Int64(), 6)
	equal(t, "a given nonce", must(client.NonceAt(ctx, stranger, nil)), 9)
	equal(t, "a given slot", common.Hash(must(client.StorageAt(ctx, stranger, common.Hash{1}, nil))), common.Hash{2})

	_, err := client.TransactionReceipt(ctx, common.Hash{1})
	equal(t, "an unknown receipt before the first block", errors.Is(err, ethereum.NotFound), true)
}

func TestStartRefuses(t *testing.T) {
	t.Parallel()
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	for words, options := range map[string]Options{
		"no profile \"op\"":             {Profile: "op"},
		"no gap behaviour":              {Profile: Sei, Gap: "keep"},
		"no port 65536":                 {Port: 65536},
		"needs the 3 ports":             {Profile: Nitro, Port: 65533},
		"address already in use":        {Port: taken.Addr().(*net.TCPAddr).Port},
		"block-time is 1ms":             {BlockTime: ms},
		"queue-size is 0":               nitroWith(func(n *NitroOptions) { n.QueueSize = 0 }),
		"max-tx-data-size is 120001":    nitroWith(func(n *NitroOptions) { n.MaxTxDataSize = 120_001 }),
		"must be at least 10ms":         nitroWith(func(n *NitroOptions) { n.ParentBlockTime = 0 }),
		"must be zero or more":          nitroWith(func(n *NitroOptions) { n.MaxBlockSpeed = -1 }),
		"set up the contract at 0x0100": {Contracts: []Contract{{common.Address{1}, []byte{0xfe}}}},
	} {
		_, err := Start(options)
		wantRefusal(t, err, words)
	}
}

func TestLeavesNoFiles(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("HOME", dir)
	t.Chdir(dir)
	d, client := started(t, Options{Profile: Nitro})
	wantRefusal(t, client.SendTransaction(t.Context(), transfer(d.Relayers[0], d.ChainID, 0)), "")
	equal(t, "files", len(must(os.ReadDir(dir))), 0)
}

func TestCloseReleasesAWaitingSend(t *testing.T) {
	t.Parallel()
	d, _ := started(t, nitroWith(func(n *NitroOptions) { n.NonceFailureCacheExpiry, n.NonceFailureCacheSize = time.Hour, 1 }))
	client, answers := dial(t, d.WebSocketURL), make(chan error)
	for _, relayer := range d.Relayers[:2] {
		go func() { answers <- client.SendTransaction(t.Context(), transfer(relayer, d.ChainID, 1)) }()
	}
	wantRefusal(t, <-answers, "nonce too high") // so the other is parked
	wantRefusal(t, d.Close(), "")
	equal(t, "the parked send failed", <-answers != nil, true)
}

func TestClientRecognisesEachProfile(t *testing.T) {
	t.Parallel()
	instances := map[string]bool{}
	for profile, want := range map[Profile]struct {
		chainID, blockGas, blockBytes, callGas uint64
		price                                  int64
	}{
		OnDemand: {1337, 30e6, 0, 50e6, 1e9},
		Sei:      {1328, 12.5e6, 0, 10e6, 51e9},
		Nitro:    {412346, 32e6, 95_000, 50e6, 0.1e9},
	} {
		d, _ := started(t, Options{Profile: profile})
		client := must(chain.Dial(t.Context(), chain.Options{URLs: []string{d.URL, d.WebSocketURL}, ChainID: want.chainID}))
		info, limits := client.Info(), client.Limits()
		client.Close()
		equal(t, "a new development instance", info.Development() && !instances[info.Instance], true)
		instances[info.Instance] = true
		equal(t, "limits", [3]uint64{limits.BlockGas, limits.BlockBytes, limits.CallGas}, [3]uint64{want.blockGas, want.blockBytes, want.callGas})
		equal(t, "price", info.Fees.GasPrice.Int64(), want.price)
		equal(t, "taken for Sei", info.PacksByLimit, profile == Sei)
		equal(t, "taken for Nitro", info.Fees.DataFeeInGas, profile == Nitro)
	}
}

// lanes simulates from the EntryPoint at a real price, and lends it the coins that the price demands.
func TestACallMayNameItsPriceAndOverrideABalance(t *testing.T) {
	t.Parallel()
	priceReader := common.Address{0x3a}
	for _, profile := range []Profile{OnDemand, Geth, Sei, Nitro} {
		_, client := started(t, Options{Profile: profile, Alloc: types.GenesisAlloc{
			priceReader: {Code: common.FromHex("0x483a035f5260205ff3")}, // returns tx.gasprice - block.basefee
		}})
		message := ethereum.CallMsg{
			From: common.Address{0xee}, To: &priceReader, Gas: 1e6, GasFeeCap: big.NewInt(1000 * params.GWei), GasTipCap: big.NewInt(7),
		}
		_, err := client.CallContract(t.Context(), message, nil)
		wantRefusal(t, err, "insufficient funds")
		loan := map[common.Address]gethclient.OverrideAccount{message.From: {Balance: whole(1).ToBig()}}
		tip := must(gethclient.New(client.Client()).CallContract(t.Context(), message, nil, &loan))
		equal(t, "the tip on "+string(profile), new(big.Int).SetBytes(tip).Int64(), 7)
	}
}

func TestSeiRPC(t *testing.T) {
	t.Parallel()
	d, client := started(t, Options{Profile: Sei, Gap: GapHold, BlockTime: 50 * time.Hour})
	ctx := t.Context()
	logs := func(to int64) error {
		_, err := client.FilterLogs(ctx, ethereum.FilterQuery{FromBlock: new(big.Int), ToBlock: big.NewInt(to)})
		return err
	}
	wantRefusal(t, logs(0), "")
	wantRefusal(t, logs(1999), "is after latest available block")
	wantRefusal(t, logs(2000), "block range too large (2001), maximum allowed is 2000 blocks")
	_, err := client.EstimateGas(ctx, ethereum.CallMsg{Data: common.FromHex("0x60016230000052")}) // 19M gas of memory
	wantRefusal(t, err, "gas required exceeds allowance (10000000)")
	for _, fee := range must(client.FeeHistory(ctx, 5, nil, []float64{50})).BaseFee {
		equal(t, "base fee in the history", fee.Int64(), 50*params.GWei)
	}

	gapped := transfer(d.Relayers[0], d.ChainID, 1, burning(12e6), capped(1000)) // Sei has no cap on the fee
	wantRefusal(t, client.Client().CallContext(ctx, nil, "eth_sendRawTransactionSync", hexutil.Bytes(must(gapped.MarshalBinary()))), "does not exist")
	wantRefusal(t, client.SendTransaction(ctx, gapped), "")
	shown, pending, err := client.TransactionByHash(ctx, gapped.Hash())
	equal(t, "shown as pending", err == nil && pending && shown.Hash() == gapped.Hash(), true)
}

func TestGethRPC(t *testing.T) {
	t.Parallel()
	d, client := started(t, Options{Profile: Geth, BlockTime: 20 * ms})
	ctx := t.Context()
	sync := func(tx *types.Transaction, timeout any) (receipt *types.Receipt, err error) {
		err = client.Client().CallContext(ctx, &receipt, "eth_sendRawTransactionSync", hexutil.Bytes(must(tx.MarshalBinary())), timeout)
		return receipt, err
	}
	tx := transfer(d.Relayers[0], d.ChainID, 0)
	equal(t, "receipt", must(sync(tx, 60_000)).TxHash, tx.Hash())
	_, err := sync(transfer(d.Relayers[0], d.ChainID, 5), "0x1")
	timeout, ok := errors.AsType[rpc.Error](err)
	equal(t, "a timeout's code", ok && timeout.ErrorCode() == 4, true)

	wantRefusal(t, client.SendTransaction(ctx, transfer(d.Relayers[1], d.ChainID, 0, burning(15e6))), "tx fee (1.50 ether) exceeds the configured cap (1.00 ether)")
	wantRefusal(t, client.SendTransaction(ctx, transfer(d.Account, d.ChainID, 1)), "gapped-nonce tx from delegated accounts")
	wantRefusal(t, client.Client().CallContext(ctx, nil, "debug_setHead", "0x0"), "does not exist")
}

func TestOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	d, _ := started(t, Options{})
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, d.URL, strings.NewReader("{}")))
	request.Host = "example.com"
	response, err := http.DefaultClient.Do(request)
	wantRefusal(t, err, "")
	defer response.Body.Close()
	equal(t, "status for another host", response.StatusCode, http.StatusForbidden)
	for origin, words := range map[string]string{"https://example.com": "403", "http://localhost:3000": ""} {
		client, err := rpc.DialWebsocket(t.Context(), d.WebSocketURL, origin)
		if wantRefusal(t, err, words); err == nil {
			client.Close()
		}
	}
}

func TestForwarderRelaysAndPoolsNothing(t *testing.T) {
	t.Parallel()
	d, sequencer := started(t, nitroWith(func(n *NitroOptions) { n.NonceFailureCacheExpiry = 20 * ms }))
	ctx, forwarder, sender := t.Context(), dial(t, d.ForwarderURL), d.Relayers[0]
	zero, one := transfer(sender, d.ChainID, 0), transfer(sender, d.ChainID, 1)
	wantRefusal(t, forwarder.SendTransaction(ctx, one), "nonce too high")
	wantRefusal(t, forwarder.SendTransaction(ctx, zero), "")
	equal(t, "block", must(sequencer.TransactionReceipt(ctx, zero.Hash())).BlockNumber.Uint64(), 1)
	equal(t, "pending nonce", must(forwarder.PendingNonceAt(ctx, sender.Address())), 1)
	_, _, err := forwarder.TransactionByHash(ctx, one.Hash())
	wantRefusal(t, err, "not found")
}

// wireFrame is a feed frame as a client written for Nitro reads it.
type wireFrame struct {
	Version  int
	Messages []struct {
		SequenceNumber int64
		BlockHash      common.Hash
		Message        struct {
			Message struct {
				Header struct{ Kind, Timestamp uint64 }
				L2Msg  []byte
			}
		}
	}
	ConfirmedSequenceNumberMessage struct{ SequenceNumber uint64 }
}

func parseL2(t *testing.T, l2Msg []byte) (txs []*types.Transaction) {
	kind, rest := l2Msg[0], l2Msg[1:]
	if kind == 4 {
		tx := new(types.Transaction)
		wantRefusal(t, tx.UnmarshalBinary(rest), "")
		return append(txs, tx)
	}
	equal(t, "kind", kind, 3)
	for len(rest) > 0 {
		end := 8 + binary.BigEndian.Uint64(rest)
		txs, rest = append(txs, parseL2(t, rest[8:end])...), rest[end:]
	}
	return txs
}

func TestFeed(t *testing.T) {
	t.Parallel()
	d, client := started(t, nitroWith(func(n *NitroOptions) {
		n.BatchPosterMaxDelay, n.ParentBlockTime = 20*ms, 20*ms
	}))
	ctx := t.Context()
	listen := func(header http.Header) func() wireFrame {
		conn, response, err := websocket.DefaultDialer.DialContext(ctx, d.FeedURL, header)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return func() (frame wireFrame) {
			if err := conn.ReadJSON(&frame); err != nil {
				t.Fatal(err)
			}
			return frame
		}
	}
	live := listen(nil)
	tx := transfer(d.Relayers[0], d.ChainID, 0)
	wantRefusal(t, client.SendTransaction(ctx, tx), "")
	frame, header := live(), must(client.HeaderByNumber(ctx, common.Big1))
	entry := frame.Messages[0]
	equal(t, "version, number and kind", [3]int64{int64(frame.Version), entry.SequenceNumber, int64(entry.Message.Message.Header.Kind)}, [3]int64{1, 1, 3})
	equal(t, "hash", entry.BlockHash, header.Hash())
	equal(t, "timestamp", entry.Message.Message.Header.Timestamp, header.Time)
	equal(t, "transaction", parseL2(t, entry.Message.Message.L2Msg)[0].Hash(), tx.Hash())

	equal(t, "confirmed", live().ConfirmedSequenceNumberMessage.SequenceNumber, 1)
	equal(t, "safe", must(client.HeaderByNumber(ctx, big.NewInt(rpc.SafeBlockNumber.Int64()))).Hash(), header.Hash())
	equal(t, "batches on the parent", len(must(dial(t, d.ParentURL).FilterLogs(ctx, ethereum.FilterQuery{Addresses: []common.Address{Inbox}}))), 1)

	equal(t, "a replay", listen(http.Header{startingAtHeader: {"0"}})().Messages[0].BlockHash, header.Hash())

	several := types.Transactions{tx, transfer(d.Relayers[0], d.ChainID, 1, carrying(300))}
	equal(t, "a list", slices.Equal(hashes(parseL2(t, l2Message(several))), hashes(several)), true)
}
