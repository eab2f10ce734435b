package journal

import (
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

const (
	chargeWindow = 24 * time.Hour
	// Charges are summed into buckets of this length. A charge counts until its whole bucket is older
	// than the window.
	chargeBucket = 15 * time.Minute
)

func (c Charged) countsAt(now time.Time) bool {
	return c.At.Add(chargeBucket + chargeWindow).After(now)
}

func (s *state) charge(charged Charged) error {
	if charged.Amount == nil || charged.Amount.Sign() < 0 || charged.At.IsZero() {
		return invalid("a charge of %v needs a time and an amount that is not negative", charged.Asset)
	}
	sum := Charged{charged.Asset, new(big.Int).Set(charged.Amount), charged.At.UTC().Truncate(chargeBucket)}
	var buckets []Charged
	if earlier := s.charges.get(charged.Asset); earlier != nil {
		buckets = slices.Grow(buckets, len(*earlier)+1)
		for _, bucket := range *earlier {
			if bucket.At.Equal(sum.At) {
				sum.Amount.Add(sum.Amount, bucket.Amount)
			} else if bucket.countsAt(sum.At) {
				buckets = append(buckets, bucket)
			}
		}
	}
	s.charges.set(charged.Asset, new(append(buckets, sum)))
	return nil
}

// Charged sums an asset's charges over the day before now. It errs on the safe side: a charge
// counts for 24 hours and up to 15 minutes more.
func (j *Journal) Charged(asset common.Address, now time.Time) *big.Int {
	j.mu.RLock()
	defer j.mu.RUnlock()
	total := new(big.Int)
	if buckets := j.state.charges.durable[asset]; buckets != nil {
		for _, bucket := range *buckets {
			if bucket.countsAt(now) {
				total.Add(total, bucket.Amount)
			}
		}
	}
	return total
}
