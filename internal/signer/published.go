package signer

import (
	"bytes"
	"encoding/hex"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
)

// toolMnemonics are the defaults of development tools, with how many of their accounts to recognise.
var toolMnemonics = map[string]int{
	"test test test test test test test test test test test junk":                                   100, // Anvil, Hardhat
	"myth like bonus scare over problem client lizard pioneer submit female collect":                10,  // Ganache
	"candy maple cake sugar pudding cream honey rich smooth crumble sweet treat":                    10,  // Truffle
	"abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon about": 10,  // BIP-39
}

// toolAccounts have published keys that come from no mnemonic.
var toolAccounts = []common.Address{
	common.HexToAddress("0x71562b71999873DB5b286dF957af199Ec94617F7"), // geth --dev
	common.HexToAddress("0x3f1Eae7D46d88F08fc2F8ed27FCb2AB183EB2d0E"), // Nitro's dev node
}

// vectorEntropies are the BIP-39 test vectors that are not one repeated byte.
var vectorEntropies = []string{
	"0460ef47585604c5660618db2e6a7e7f",
	"066dca1a2bb7e8a1db2832148ce9933eea0f3ac9548d793112d9a95c9407efad",
	"15da872c95a13dd738fbf50e427583ad61f18fd99f628c417a61cf8343c90419",
	"18a2e1d81b8ecfb2a333adcb0c17a5b9eb76cc5d05db91a4",
	"18ab19a9f54a9274f03e5209a2ac8a91",
	"23db8160a31d3e0dca3688ed941adbf3",
	"2c85efc7f24ee4573d2b81a6ec66cee209b2dcbd09d8eddc51e0215b0b68e416",
	"3e141609b97933b66a060dcddc71fad1d91677db872031e85f4c015c5e7e8982",
	"4fa1a8bc3e6d80ee1316050e862c1812031493212b7ec3f3bb1b08f168cabeef",
	"6610b25967cdcca9d59875f5cb50b0ea75433311869e930b",
	"68a79eaca2324873eacc50cb9c6eca8cc68ea5d936f98787c60c7ebc74e6ce7c",
	"6d9be1ee6ebd27a258115aad99b7317b9c8d28b6d76431c3",
	"72f60ebac5dd8add8d2a25a797102c3ce21bc029c200076f",
	"77c2b00716cec7213839159e404db50d",
	"7ac45cfe7722ee6c7ba84fbc2d5bd61b45cb2fe5eb65aa78",
	"8197a4a47f0425faeaa69deebc05ca29c0a5b5cc76ceacc0",
	"9e885d952ad362caeb4efe34a8e91bd2",
	"9f6a2878b2520799a44ef18bc7df394e7061a224d2c33cd015b157d746869863",
	"b63a9c59a6e641f288ebc103017f1da9f8290b3da6bdef7b",
	"c0ba5a8e914111210f2bd131f3d5e08d",
	"c10ec20dc3cd9f652c7fac2f1230f7a3c828389a14392f05",
	"eaebabb2383351fd31d703840b32e9e2",
	"f30f8c1da665478f49b001d94c5fc452",
	"f585c11aec520db57dd353c69554b21a89b20fb0650966fa0a9d6f74fd989d8f",
}

var publishedAccounts = sync.OnceValue(func() []common.Address {
	addresses := slices.Clone(toolAccounts)
	for phrase, count := range toolMnemonics {
		keys, err := newMnemonic(phrase, nil).Keys(0, count)
		if err != nil {
			panic(err) // the phrases are constants
		}
		for _, key := range keys {
			addresses = append(addresses, key.address)
		}
	}
	return addresses
})

// Published reports whether anyone could sign as s: its key ships with a development tool, is one
// repeated byte, or is small enough to find by counting.
func Published(s Signer) bool {
	if key, local := s.(*Key); local {
		if scalar := common.FromHex(key.Reveal()); isOneRepeatedByte(scalar[:16]) {
			return true
		}
	}
	return PublishedAddress(s.Address())
}

// PublishedAddress reports whether an address's key ships with a development tool.
func PublishedAddress(address common.Address) bool {
	return slices.Contains(publishedAccounts(), address)
}

// Published reports whether the phrase is a development tool's default or a BIP-39 test vector.
func (m *Mnemonic) Published() bool {
	phrase, entropy := m.secret()
	return toolMnemonics[phrase] > 0 || isOneRepeatedByte(entropy) || slices.Contains(vectorEntropies, hex.EncodeToString(entropy))
}

func isOneRepeatedByte(data []byte) bool { return bytes.Count(data, data[:1]) == len(data) }
