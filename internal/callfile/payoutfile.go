package callfile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/units"
)

// fields is the text of one payout row, whatever the layout.
type fields struct {
	recipient, amount, token, kind, tokenID, id, decimals string

	maybeCut bool
}

// statedTotal is a row that sums the others.
type statedTotal struct {
	line   int
	amount string
}

// payoutReader is the state of reading a payout file.
type payoutReader struct {
	*reader
	flag      assetFlag
	layout    layout
	notation  notation
	narrowest int // the fewest fields in any row
	total     *statedTotal
	claims    []claim
	claimAt   map[claim]uint32
}

func (r *reader) readPayouts(ctx context.Context, head []byte) error {
	p := &payoutReader{reader: r, narrowest: math.MaxInt, claimAt: map[claim]uint32{}}
	var err error
	if p.flag, err = r.parseAssetFlag(); err != nil {
		return err
	}
	if p.layout, err = findHeader(head); err != nil {
		return err
	}
	if p.layout.delimiter == 0 {
		err = p.readList()
	} else {
		err = p.readTable()
	}
	if err != nil {
		return err
	}
	return p.resolve(ctx)
}

// parse reads what needs no answer from the chain.
func (p *payoutReader) parse(line int, f *fields) (row, error) {
	record := payoutRecord{ID: f.id}
	var err error
	if f.recipient == "" {
		return row{}, errors.New("the recipient is empty; fill it in, or remove the row")
	}
	if record.Recipient, err = parseAddressOn(p.ChainID, f.recipient); err == nil {
		err = checkDestination(record.Recipient, p.Account)
	}
	if err != nil {
		return row{}, badValue("recipient", f.recipient, err)
	}
	if err = checkName(f.id); err != nil {
		return row{}, badValue("id", f.id, err)
	}

	claimed, err := p.claimOf(f)
	if errors.Is(err, ErrNoToken) {
		return row{}, &RowError{Err: err}
	} else if err != nil {
		return row{}, err
	}
	if claimed.nft {
		if record.TokenID, err = parseTokenID(f.tokenID); err != nil {
			return row{}, err
		}
	}
	if err = p.readAmount(&record, f, claimed.nft); err != nil {
		return row{}, err
	}

	at, known := p.claimAt[claimed]
	if !known {
		if len(p.claims) == MaxTokens {
			return row{}, tooManyTokens(line)
		}
		at = uint32(len(p.claims))
		p.claimAt[claimed], p.claims = at, append(p.claims, claimed)
	}
	record.Claim = at
	return payoutRow(line, &record), nil
}

func tooManyTokens(line int) *RowError {
	return &RowError{line, fmt.Errorf("a file may name at most %d different tokens; are the columns the right way round?", MaxTokens)}
}

func (p *payoutReader) readAmount(record *payoutRecord, f *fields, nft bool) error {
	if f.amount == "" && nft {
		record.Amount = "1"
		return nil
	} else if f.amount == "" {
		return errors.New("the amount is empty; fill it in, or remove the row")
	}
	amount, err := parseNumber(f.amount)
	if err != nil {
		return badValue("amount", f.amount, err)
	}
	p.notation.observe(amount)
	record.Amount, record.MaybeCut = amount.plain, f.maybeCut && !nft
	if amount.twofold {
		record.Twofold = amount.mark
	}
	return nil
}

func parseTokenID(text string) (*big.Int, error) {
	if text == "" {
		return nil, errors.New("the NFT's id is empty")
	}
	id, ok := parseDigits(text)
	if !ok || id.BitLen() > wordBits {
		return nil, badValue("NFT id", text, errors.New("is not a whole number of at most 256 bits, written out in full"))
	}
	return id, nil
}

// resolve asks the chain about the claims, and finishes the rows with its answers.
func (p *payoutReader) resolve(ctx context.Context) error {
	faults, err := p.resolveClaims(ctx)
	if err != nil {
		return err
	}
	sentOn := map[holding]uint32{}
	p.sift(func(r *row) error {
		record := r.payout()
		if fault := faults[record.Claim]; fault != nil {
			return fault
		}
		if err := p.checkMeaning(record); err != nil {
			return err
		}
		payout, err := record.in(p.file.claimed[record.Claim])
		if err != nil {
			return err
		}
		if payout.Asset.Kind == ERC721 {
			nft := holdingOf(payout.Asset, payout.TokenID)
			if first, sent := sentOn[nft]; sent {
				return fmt.Errorf("NFT %s is also sent on line %d", payout.TokenID, first)
			}
			sentOn[nft] = r.line
		}
		r.content = payout.call(p.Account).Content()
		return nil
	})
	if p.total != nil && p.problems.Count == 0 {
		if err := p.checkTotal(); err != nil {
			p.problems.add(p.total.line, err)
		}
	}
	return nil
}

// resolveClaims finds the asset of each claim, or what is wrong with it.
func (p *payoutReader) resolveClaims(ctx context.Context) (faults []error, err error) {
	contracts := directory{}
	for _, c := range p.claims {
		if c.token != (common.Address{}) {
			entry := contracts.entry(c.token)
			entry.asNFT, entry.asToken = entry.asNFT || c.nft, entry.asToken || !c.nft
		}
	}
	if err := contracts.fill(ctx, p.Chain); err != nil {
		return nil, err
	}

	shared := map[Asset]*Asset{}
	p.file.claimed, faults = make([]*Asset, len(p.claims)), make([]error, len(p.claims))
	for i, c := range p.claims {
		asset := *p.file.coin
		if entry := contracts[c.token]; entry != nil {
			asset, faults[i] = entry.asset(c.token, c.nft)
		}
		if faults[i] != nil {
			if p.flag.set && len(p.claims) == 1 && p.layout.columns[tokenColumn] < 0 {
				// Options.Token is at fault, so report that once and not for every row.
				return nil, &RowError{Err: fmt.Errorf("%s %s %w", p.TokenLabel, c.token, faults[i])}
			}
			faults[i] = fmt.Errorf("token %s %w", c.token, faults[i])
			continue
		}
		if unit := p.layout.unit; unit != "" && unit != keyOf(asset.Symbol) {
			return nil, &RowError{p.layout.line, fmt.Errorf(`column %s names a unit other than the asset, %q; if it holds whole tokens, rename it "amount"`,
				quoted(p.layout.names[p.layout.columns[amountColumn]]), asset.Symbol)}
		}
		if shared[asset] == nil {
			shared[asset] = &asset
		}
		p.file.claimed[i], faults[i] = shared[asset], c.verify(&asset, p.TokenLabel)
	}
	return faults, nil
}

// checkMeaning refuses an amount that, in the light of the whole file, could be read two ways.
func (p *payoutReader) checkMeaning(record *payoutRecord) error {
	if record.Twofold != 0 {
		return p.notation.settle(record.Amount, record.Twofold)
	}
	if record.MaybeCut && p.narrowest < len(p.layout.names) {
		return badValue("amount", record.Amount, errors.New(
			"may be cut short at a comma, since a number follows it and some rows have fewer fields; give every row all the header's fields"))
	}
	return nil
}

// checkTotal accepts a totals row only if it is right, which also shows that it is not a payout.
func (p *payoutReader) checkTotal() error {
	sum := new(big.Int)
	for _, total := range p.file.Totals() {
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(math.MaxUint8-total.Asset.Decimals)), nil)
		sum.Add(sum, scale.Mul(scale, total.Amount))
	}
	want := units.Format(sum, math.MaxUint8)
	if stated, err := parseNumber(p.total.amount); err == nil {
		exact, _ := new(big.Rat).SetString(want)
		if said, ok := new(big.Rat).SetString(stated.plain); ok && said.Cmp(exact) == 0 ||
			stated.twofold && strings.ReplaceAll(stated.plain, ".", "") == want {
			return nil
		}
	}
	return badValue("the total", p.total.amount, fmt.Errorf("is not the sum of the rows, %s; check them, then correct or remove it", want))
}
