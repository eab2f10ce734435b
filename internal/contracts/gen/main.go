// Command gen writes the Go bindings from Forge's output and the pinned npm packages.
// `make bindings` runs it from the root of the repository.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi/abigen"
)

// A binding is one package's generated file.
type binding struct {
	file      string
	contracts []contract
}

type contract struct {
	dir, name string
	// runtime adds the deployed code, as the constant <name>RuntimeHex.
	runtime bool
}

var bindings = []binding{
	{"internal/contracts/bindings.gen.go", []contract{
		{"lib/node_modules/@account-abstraction/contracts/artifacts", "EntryPoint", false},
		{"lib/out/LaneAccount.sol", "LaneAccount", true},
		{"lib/out/MockPerpVenue.sol", "MockPerpVenue", false},
		{"lib/out/TestToken.sol", "TestToken", false},
	}},
	{"internal/contracts/dex/bindings.gen.go", []contract{
		{"lib/node_modules/@uniswap/v2-core/build", "UniswapV2Factory", false},
		{"lib/node_modules/@uniswap/v2-core/build", "IUniswapV2Pair", false},
		{"lib/out/SwapStandIn.sol", "SwapRouter", false},
		{"lib/out/SwapStandIn.sol", "WrappedSei", false},
	}},
	{"internal/contracts/fixtures/bindings.gen.go", []contract{
		{"lib/out/BareLoop.sol", "BareLoop", false},
		{"lib/out/Hostile.sol", "Hostile", true},
		{"lib/out/Minter.sol", "Minter", false},
		{"lib/out/Minter.sol", "Registry", false},
		{"lib/out/PlainAccount.sol", "PlainAccount", true},
		{"lib/out/Sensitive.sol", "Sensitive", true},
		{"lib/out/ShortTokens.sol", "FeeToken", true},
		{"lib/out/ShortTokens.sol", "HiddenFeeToken", true},
		{"lib/out/ShortTokens.sol", "IdleToken", true},
		{"lib/out/ShortTokens.sol", "RebasingToken", true},
		{"lib/out/StandardToken.sol", "StandardToken", true},
		{"lib/out/Targets.sol", "Counter", true},
		{"lib/out/Targets.sol", "Oracle", true},
		{"lib/out/Targets.sol", "Sequenced", true},
		{"lib/out/Tokens.sol", "FalseToken", true},
		{"lib/out/Tokens.sol", "GuardedToken", true},
		{"lib/out/Tokens.sol", "SilentToken", true},
		{"lib/out/Tokens.sol", "TestERC1155", true},
		{"lib/out/Tokens.sol", "TestERC721", true},
		{"lib/out/ZeroFirstToken.sol", "ZeroFirstToken", true},
	}},
}

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if a committed binding is out of date")
	flag.Parse()
	log.SetFlags(0)
	for _, b := range bindings {
		if err := b.update(*check); err != nil {
			log.Fatalf("%s: %v", b.file, err)
		}
	}
}

func (b binding) update(check bool) error {
	source, err := b.generate()
	if err != nil {
		return err
	}
	if !check {
		return os.WriteFile(b.file, source, 0o644)
	}
	committed, err := os.ReadFile(b.file)
	if err != nil {
		return err
	}
	if !bytes.Equal(committed, source) {
		return errors.New("out of date: run `make bindings`")
	}
	return nil
}

func (b binding) generate() ([]byte, error) {
	var names, abis, creations []string
	var runtimes strings.Builder
	for _, c := range b.contracts {
		a, err := readArtifact(filepath.Join(c.dir, c.name+".json"))
		if err != nil {
			return nil, err
		}
		names, abis, creations = append(names, c.name), append(abis, string(a.ABI)), append(creations, string(a.Creation))
		if c.runtime {
			fmt.Fprintf(&runtimes, "\n// %[1]sRuntimeHex is the code of a deployed %[1]s.\nconst %[1]sRuntimeHex = %[2]q\n", c.name, a.Runtime)
		}
	}
	source, err := abigen.BindV2(names, abis, creations, filepath.Base(filepath.Dir(b.file)), nil, nil)
	return []byte(source + runtimes.String()), err
}

type artifact struct {
	ABI      json.RawMessage `json:"abi"`
	Creation code            `json:"bytecode"`
	Runtime  code            `json:"deployedBytecode"`
}

func readArtifact(path string) (artifact, error) {
	var a artifact
	text, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	err = json.Unmarshal(text, &a)
	return a, err
}

// code is bytecode in hex. npm's artifacts hold it as a string, and Forge's wrap it in an object.
type code string

func (c *code) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, (*string)(c))
	}
	return json.Unmarshal(text, &struct{ Object *code }{c})
}
