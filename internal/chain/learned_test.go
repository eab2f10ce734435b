package chain

import (
	"bytes"
	"encoding/json"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

func TestALimitHasAFloorAndIsTriedAgain(t *testing.T) {
	l, now := learnedLimit{floor: 10}, time.Now()
	for amount := uint64(1000); l.refused(amount, amount/2, now); {
		amount = l.at(now).bound(1000)
	}
	if held, later := l.at(now).bound(1000), l.at(now.Add(firstHold)).bound(1000); held != 10 || later != 1000 {
		t.Errorf("the limit is %d, and then %d", held, later)
	}
}

func TestOnlyALimitThatIsMetAgainIsConfirmed(t *testing.T) {
	for _, lessPassed := range []bool{false, true} {
		var l learnedLimit
		now := time.Now()
		l.refused(100, 75, now)
		if lessPassed {
			l.passed(70)
		}
		if l.refused(100, 75, now); l.at(now).confirmed {
			t.Error("one spell of refusals confirmed a limit")
		}
		now = now.Add(firstHold)
		l.refused(200, 150, now)
		if s := l.at(now.Add(2 * firstHold)); s.bound(200) != 75 || s.confirmed != lessPassed {
			t.Errorf("with less passed %v, got %+v", lessPassed, s)
		}
		if l.passed(76); l.at(now).inForce {
			t.Error("a limit outlived its disproof")
		}
	}
}

func FuzzQuantity(f *testing.F) {
	for _, text := range []string{`"0x0"`, `"0x00ff"`, `"0X1F"`, `12`, `"0x"`, `"0x-1"`, `1e3`, `"12"`, `null`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var (
			lenient bigQuantity
			strict  hexutil.Big
		)
		err := json.Unmarshal(text, &lenient)
		if n := lenient.ToInt(); err == nil && (n.Sign() < 0 || n.BitLen() > 256) {
			t.Errorf("%s was read as %s", text, n)
		}
		if !bytes.Contains(text, []byte(`""`)) && json.Unmarshal(text, &strict) == nil && (err != nil || lenient.ToInt().Cmp((*big.Int)(&strict)) != 0) {
			t.Errorf("%s was read as %s, with error %v", text, lenient.ToInt(), err)
		}
		revertData(text)
		_ = checkShape("eth_call", text)
	})
}
