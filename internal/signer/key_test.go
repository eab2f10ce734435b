package signer

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

const (
	anvilMnemonic = "test test test test test test test test test test test junk"
	anvilKey      = "0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
)

var anvilAccount = common.HexToAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDerivationMatchesAnvil(t *testing.T) {
	mnemonic := must(ParseMnemonic(anvilMnemonic))
	if got := must(mnemonic.Keys(0, 1))[0].Reveal(); got != anvilKey {
		t.Errorf("key 0 is %s", got)
	}
	got := must(mnemonic.Signers(1, 19))
	if got[0].Address().Hex() != "0x70997970C51812dc3A010C7d01b50e0d17dc79C8" || got[18].Address().Hex() != "0x8626f6940E2eb28930eFb4CeF49B2d1F2C9C1199" {
		t.Errorf("keys 1 to 19 are %v", got)
	}
	must(mnemonic.Keys(1<<31-1, 1))
	if _, err := mnemonic.Keys(1<<31-1, 2); err == nil {
		t.Error("a hardened index was derived")
	}
}

func TestBadSecretsAreRefused(t *testing.T) {
	for _, text := range []string{"", anvilKey[:65], anvilKey + "00", strings.Repeat("0", 64), strings.Repeat("f", 64), strings.Repeat("z", 64)} {
		if _, err := ParseKey(text); !errors.Is(err, ErrBadKey) {
			t.Errorf("key %q gave %v", text, err)
		}
	}
	for text, want := range map[string]string{
		anvilMnemonic[5:]:           "this has 11",
		"tset" + anvilMnemonic[4:]:  "word 1 is not",
		strings.Repeat("test ", 12): "checksum",
	} {
		if _, err := ParseMnemonic(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("mnemonic %q gave %v", text, err)
		}
	}
}

func TestSignTx(t *testing.T) {
	key := GenerateKey()
	tx := must(SignTx(t.Context(), key, 1328, &types.DynamicFeeTx{Nonce: 7}))
	if from := must(types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx)); from != key.Address() || tx.ChainId().Uint64() != 1328 {
		t.Errorf("signed by %s for chain %d", from, tx.ChainId())
	}
}

func TestPublished(t *testing.T) {
	for name, key := range map[string]string{
		"Anvil 0":    anvilKey,
		"Hardhat 19": "df57089febbacf7ba0bc227dafbffa9fc08a93fdc68e1e42411a14efcf23656e",
		"geth":       "b71c71a67e1177ad4e901695e1b4b9ee17ae16c6668d313eac2f96dbcda3f291",
		"Nitro":      "b6b15c8cb491557369f3c7d2c287b053eb229daa9c22138887752191c9520659",
		"Ganache":    "4f3edf983ac636a65a842ce7c78d9aa706d3b113bce9c46f30d7d21715b23b1d",
		"Truffle":    "c87509a1c067bbde78beb793e6fa76530b6382a4c0241e5e4a9ec0a0f44dc0d3",
		"small":      fmt.Sprintf("%064x", 0xa11ce),
		"repeated":   strings.Repeat("46", 32),
	} {
		if !Published(must(ParseKey(key))) {
			t.Errorf("the key of %s is not recognised", name)
		}
	}
	for _, phrase := range []string{
		strings.ToUpper(anvilMnemonic),
		"zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo zoo wrong",
		"legal winner thank year wave sausage worth useful legal winner thank yellow",
		"ozone drill grab fiber curtain grace pudding thank cruise elder eight picnic",
	} {
		if !must(ParseMnemonic(phrase)).Published() {
			t.Errorf("%q is not recognised", phrase)
		}
	}
	if Published(GenerateKey()) || must(ParseMnemonic(GenerateMnemonic().Reveal())).Published() {
		t.Error("a fresh secret counts as published")
	}
}

func TestSecretsDoNotPrint(t *testing.T) {
	key, mnemonic := must(ParseKey(anvilKey)), must(ParseMnemonic(anvilMnemonic))
	type holder struct {
		key      *Key
		mnemonic Mnemonic
	}
	var output strings.Builder
	for _, value := range []any{key, *key, mnemonic, *mnemonic, holder{key, *mnemonic}} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
			fmt.Fprintf(&output, verb, value)
		}
		output.Write(must(json.Marshal(value)))
		slog.New(slog.NewTextHandler(&output, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&output, nil)).Info("", "value", value)
	}
	for _, telltale := range []string{anvilKey[2:14], common.HexToHash(anvilKey).Big().String()[:12], "junk", fmt.Sprintf("%x", "junk")} {
		if strings.Contains(output.String(), telltale) {
			t.Errorf("the output holds %q", telltale)
		}
	}
}
