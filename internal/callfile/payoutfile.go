package callfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// fields is the text of one payout row, whatever the layout.
type fields struct {
	recipient, amount, token, kind, tokenID, id, decimals, person string

	cells       []string // the whole row; nil in a list
	maybeCut    bool
	bareAmount  bool   // it has no quotes, and commas separate the fields
	exactAmount bool   // it is a spreadsheet's number, and so has no decimal mark of its own
	amountUnit  string // what that number's format shows beside it
}

// payoutReader is the state of reading a payout file.
type payoutReader struct {
	*reader
	table        payoutTable
	isList       bool // the table has no header with the usual names
	defaultAsset defaultAsset
	layout       layout
	notation     notation
	fewestFields int // the fewest fields in any row
	total        *statedTotal
	checks       []*columnCheck
	rivals       []*rivalAmount
	noteColumns  []int // nil until the first row has shown which column holds the recipients
	specs        []assetSpec
	specIndex    map[assetSpec]uint32
}

func (r *reader) readPayouts(ctx context.Context, table payoutTable) error {
	p := &payoutReader{reader: r, table: table, layout: emptyLayout(), notation: notation{given: r.Choices.DecimalMark}, fewestFields: math.MaxInt, specIndex: map[assetSpec]uint32{}}
	var err error
	if p.defaultAsset, err = r.parseDefaultAsset(); err != nil {
		return err
	}
	if p.file.holder, err = r.parseHolder(); err != nil {
		return err
	}
	header, err := table.findHeader(r.Choices)
	if err != nil {
		return err
	}
	if p.isList = header == nil; p.isList {
		err = p.readList()
	} else {
		p.layout = *header
		err = p.readTable()
	}
	if err != nil {
		return err
	}
	p.file.columns = p.layout.describe(p.checks)
	if err := p.resolve(ctx); err != nil {
		return err
	}
	p.file.assignIDs(func(line int, cause error) { p.problems.add(line, p.inColumn(idColumn, cause)) })
	return nil
}

// parse reads the parts of a row that do not depend on the chain.
func (p *payoutReader) parse(line int, f *fields) (row, error) {
	record := payoutRecord{ID: f.id, Person: f.person}
	p.keepNotes(f.cells)
	var err error
	if f.recipient == "" {
		return row{}, p.inColumn(recipientColumn, errors.New("the recipient is empty; fill it in, or remove the row"))
	}
	pays := !isZero(f.amount)
	if record.Recipient, err = parseAddressOn(p.ChainID, f.recipient); err == nil && pays {
		err = checkDestination(record.Recipient, p.Account)
	}
	if err != nil {
		return row{}, p.inColumn(recipientColumn, badValue("recipient", f.recipient, err))
	}
	if err = checkName(f.id); err != nil {
		return row{}, p.inColumn(idColumn, badValue("id", f.id, err))
	}

	spec, err := p.assetSpecOf(f)
	if errors.Is(err, ErrNoToken) {
		return row{}, &RowError{Err: err}
	} else if err != nil {
		return row{}, err
	}
	if spec.nft {
		if record.TokenID, err = parseTokenID(f.tokenID); err != nil {
			return row{}, p.inColumn(tokenIDColumn, err)
		}
	}
	if err = p.readAmount(line, &record, f, spec.nft); err != nil {
		return row{}, p.inColumn(amountColumn, err)
	}

	at, known := p.specIndex[spec]
	if !known {
		if len(p.specs) == MaxTokens {
			return row{}, tooManyTokens(line)
		}
		at = uint32(len(p.specs))
		p.specIndex[spec], p.specs = at, append(p.specs, spec)
	}
	record.Spec = at
	if pays {
		for _, check := range p.checks {
			check.observe(line, f.cells, at)
		}
	}
	if pays && !spec.nft { // beside an NFT, a total is its price
		for _, rival := range p.rivals {
			rival.observe(line, f.cells, f.amount, at)
		}
	}
	return payoutRow(line, &record), nil
}

// isZero reports whether text is a number whose digits are all zeros.
func isZero(text string) bool {
	return strings.Trim(text, "0.,") == "" && strings.Contains(text, "0")
}

func tooManyTokens(line int) *RowError {
	return &RowError{line, fmt.Errorf("a file may name at most %d different tokens; are the columns the right way round?", MaxTokens)}
}

func (p *payoutReader) readAmount(line int, record *payoutRecord, f *fields, nft bool) error {
	if f.amount == "" && nft {
		record.Amount = "1"
		return nil
	} else if f.amount == "" {
		return errors.New("the amount is empty; fill it in, or remove the row")
	}
	amount, err := parseNumber(f.amount)
	if f.exactAmount {
		amount = number{plain: amount.plain}
	}
	if err == nil {
		err = p.notation.observe(line, amount, f.bareAmount)
	}
	if err != nil {
		return badValue("amount", f.amount, err)
	}
	record.Amount, record.MaybeCut = amount.plain, f.maybeCut && !nft
	if amount.ambiguous {
		record.AmbiguousMark = amount.mark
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

// resolve looks the assets up on the chain, and then finishes checking each row.
func (p *payoutReader) resolve(ctx context.Context) error {
	faults, err := p.resolveAssets(ctx)
	if err != nil {
		return err
	}
	sentOn := map[holding]uint32{}
	p.dropBadRows(func(r *row) error {
		record := r.payout()
		if fault := faults[record.Spec]; fault != nil {
			return fault
		}
		if err := p.settleAmount(r, record); err != nil {
			return p.inColumn(amountColumn, err)
		}
		payout, err := record.payoutIn(p.file.assets[record.Spec])
		if err != nil {
			return p.inColumn(amountColumn, err)
		}
		if err := p.checkParties(payout); err != nil {
			return err
		}
		if payout.Amount.Sign() == 0 {
			p.file.skippedLines = append(p.file.skippedLines, r.line)
		} else if payout.Asset.Kind == ERC721 {
			nft := holdingOf(payout.Asset, payout.TokenID)
			if first, sent := sentOn[nft]; sent {
				return p.inColumn(tokenIDColumn, fmt.Errorf("NFT %s is also sent on line %d", payout.TokenID, first))
			}
			sentOn[nft] = r.line
		}
		r.content = payout.call(p.Account, p.Account).Content()
		return nil
	})
	if p.problems.Count == 0 {
		p.reportContradictions()
	}
	if p.total != nil && p.problems.Count == 0 {
		if err := p.checkTotal(); err != nil {
			p.problems.add(p.total.line, p.inColumn(amountColumn, err))
		}
	}
	return nil
}

// checkParties refuses a payout that cannot go from its holder to its recipient.
func (p *payoutReader) checkParties(payout *Payout) error {
	switch holder := p.file.holder; {
	case payout.Amount.Sign() == 0: // the row is skipped
		return nil
	case payout.Recipient == payout.Asset.Address:
		return p.inColumn(recipientColumn, fmt.Errorf("recipient %s is the token's own contract, where tokens are lost", payout.Recipient))
	case payout.Recipient == holder:
		return p.inColumn(recipientColumn, fmt.Errorf("recipient %s is the address that the tokens come from; remove the row", payout.Recipient))
	case payout.Asset.Kind == Native && holder != common.Address{}:
		return p.inColumn(tokenColumn, ErrCoinFromHolder)
	}
	return nil
}

// resolveAssets finds the asset of each assetSpec, or else what is wrong with it.
func (p *payoutReader) resolveAssets(ctx context.Context) (faults []error, err error) {
	contracts := contractSet{}
	for _, c := range p.specs {
		if c.token != (common.Address{}) {
			entry := contracts.entry(c.token)
			entry.asNFT, entry.asToken = entry.asNFT || c.nft, entry.asToken || !c.nft
		}
	}
	if err := contracts.fill(ctx, p.Chain); err != nil {
		return nil, err
	}

	shared, here := map[Asset]*Asset{}, networkOf(p.ChainID)
	p.file.assets, faults = make([]*Asset, len(p.specs)), make([]error, len(p.specs))
	for i, c := range p.specs {
		asset := *p.file.coin
		if entry := contracts[c.token]; entry != nil {
			asset, faults[i] = entry.asset(c.token, c.nft)
		}
		if faults[i] != nil {
			if p.defaultAsset.set && len(p.specs) == 1 && p.layout.columns[tokenColumn] < 0 {
				// Options.Token is at fault, so report that once and not for every row.
				return nil, &RowError{Err: fmt.Errorf("%s %s %w", p.TokenLabel, c.token, faults[i])}
			}
			faults[i] = p.inColumn(tokenColumn, fmt.Errorf("token %s %w", c.token, faults[i]))
			continue
		}
		if err := p.layout.checkUnit(&asset, here); err != nil {
			return nil, err
		}
		if shared[asset] == nil {
			shared[asset] = &asset
		}
		p.file.assets[i] = shared[asset]
		faults[i] = cmp.Or(c.check(&asset, p.TokenLabel), p.inColumn(amountColumn, checkShownUnit(c.unit, &asset, here)))
	}
	return faults, nil
}

// reportContradictions adds a problem wherever a column that is not read speaks against the payment.
func (p *payoutReader) reportContradictions() {
	for _, check := range p.checks {
		check.report(p.layout.label(check.column), p.file.assets, &p.problems)
	}
	// Choosing the amounts settles every rival at once, so only the last, which is most likely a row's total, is reported.
	for _, rival := range slices.Backward(p.rivals) {
		if fault := rival.fault(&p.layout, p.file.assets, networkOf(p.ChainID)); fault != nil {
			p.problems.add(fault.Line, &cellError{rival.column, fault.Err})
			return
		}
	}
}

// settleAmount decides an amount that could be read in two ways by the rest of the file, or refuses it.
func (p *payoutReader) settleAmount(r *row, record *payoutRecord) error {
	if record.AmbiguousMark != 0 {
		amount, err := p.notation.settle(record.Amount, record.AmbiguousMark)
		if err == nil && amount != record.Amount {
			record.Amount = amount
			*r = payoutRow(int(r.line), record)
		}
		return err
	}
	if record.MaybeCut && p.fewestFields < len(p.layout.names) {
		return badValue("amount", record.Amount, errors.New(
			"may be cut short at a comma, since a number follows it and some rows have fewer fields; give every row all the header's fields"))
	}
	return nil
}
