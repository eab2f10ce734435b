package userop

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/chain"
)

// LockSlot is where the account keeps its writer lock: ERC-7201's slot for "lanes.writer".
var LockSlot = common.HexToHash("0x2a0bb31e4efc04ef5af2d5b30e800fd20ca0c71aa18cb870290425f801e91000")

// Word names a writer.
type Word [16]byte

// Lock is the account's writer lock, which contracts/WriterLock.sol explains.
type Lock struct {
	Word  Word
	Tally uint64 // the sum of the stamps of the packs that have run
	Since uint64 // the block in which the word was set; on Arbitrum, the parent chain's
}

// StorageReader makes an eth_getStorageAt.
type StorageReader interface {
	Storage(ctx context.Context, account common.Address, slot common.Hash, at chain.At) (common.Hash, error)
}

// ReadLock reads the storage itself, so it works whatever the account's delegate is.
func ReadLock(ctx context.Context, node StorageReader, account common.Address, at chain.At) (Lock, error) {
	slot, err := node.Storage(ctx, account, LockSlot, at)
	if err != nil {
		return Lock{}, fmt.Errorf("read the writer lock: %w", err)
	}
	return Lock{Word: Word(slot[16:]), Tally: binary.BigEndian.Uint64(slot[8:]), Since: binary.BigEndian.Uint64(slot[:])}, nil
}

// AnyTally makes a claim take over from the former word whichever packs have run.
const AnyTally uint64 = math.MaxUint64

// Claim asks for the lock, on condition that it still has a former word and a tally.
type Claim struct {
	Former Word
	Tally  uint64
	Salt   [16]byte
}

func (c Claim) encode() []byte {
	return append(binary.BigEndian.AppendUint64(c.Former[:], c.Tally), c.Salt[:]...)
}

// Word is the word that the claim sets.
func (c Claim) Word() Word { return Word(crypto.Keccak256(c.encode())) }

// Writer is the sender of a pack.
type Writer struct {
	Claim
	// Holds is set once no reorganisation can undo the claim. Packs then name only its word, which is shorter.
	Holds  bool
	Secret Secret
}
