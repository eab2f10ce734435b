package callfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
)

func ids(file *File) []string {
	var all []string
	for i := range file.Len() {
		all = append(all, file.ID(i))
	}
	return all
}

func TestRowsAreKnownByContentAndRepeat(t *testing.T) {
	file := mustRead(t, "id,to,amount\n,$ANN,1\nown,$ANN,1\n,$BOB,1\n,$ANN,1.00\n", "$USD")
	ann, bob := file.Content(0), file.Content(2)
	if want := []string{call.RowID(ann, 1), "own", call.RowID(bob, 1), call.RowID(ann, 2)}; !slices.Equal(ids(file), want) {
		t.Errorf("the ids are %v, want %v", ids(file), want)
	}
	if count, first := file.Repeats(); count != 2 || !slices.Equal(first, []Repeat{{3, 2}, {5, 2}}) {
		t.Errorf("the repeats are %d, %v", count, first)
	}

	transfer := `"to":"$USD","function":"transfer(address,uint256)","args":["%s",1000000]}` + "\n"
	asCalls := fmt.Sprintf("{"+transfer+"{"+transfer+"{"+transfer+`{"id":"own",`+transfer, "$BOB", "$ANN", "$ANN", "$ANN")
	equal(t, mustRead(t, asCalls, "").Digest(), file.Digest())
	for _, other := range []string{
		"id,to,amount\n,$ANN,1\nown,$ANN,1\n,$BOB,1\n",
		"id,to,amount\n,$ANN,1\nmine,$ANN,1\n,$BOB,1\n,$ANN,1\n",
		"id,to,amount\n,$ANN,1\nown,$ANN,2\n,$BOB,1\n,$ANN,1\n",
	} {
		if mustRead(t, other, "$USD").Digest() == file.Digest() {
			t.Errorf("%q has the same digest", other)
		}
	}
	wantRefusal(t, "id,to,amount\n,$ANN,1\n"+call.RowID(ann, 1)+",$BOB,1", "$USD", 3, "also on line 2")
}

func TestOneOfAnIDAndItsResavedFormIsFragile(t *testing.T) {
	for _, id := range []string{
		"007", "1.10", "7.0", "1,234", "5%", "123456789012", "1.23457E+17", "12e4", "2027-01-05", "1/5/27", "Jan-27", "5 September 2027",
		"2027-01-05T12:00:00Z", "1:30 PM", "true", "=A1", "-x", "#NAME?", "José", call.RowID(call.Digest{0xab}, 12),
	} {
		if !FragileID(id) {
			t.Errorf("%q is not fragile", id)
		}
	}
	for _, id := range []string{"7", "46392", "a1", "e2", "inv-007", "2027-01-ada", "mark-1", "row-1", "0x1f", "3f2b8c1e-9d4a-4e6f-8a7b-1c2d3e4f5a6b"} {
		if FragileID(id) {
			t.Errorf("%q is fragile", id)
		}
	}
}

// Journals hold digests, so a change to these would make an interrupted file look new.
func TestDigestNeverChanges(t *testing.T) {
	equal(t, fmt.Sprintf("%x", mustRead(t, plainFile, "$USD").Digest()), "70c1501e18b0f6335bbbb3025d82c704")
}

func TestIDBesideTokenTypeIsNotTheRows(t *testing.T) {
	file := mustRead(t, "token_type,token_address,receiver,amount,id,row_id\nnft,$ART,$ANN,,7,\nnative,,$ANN,1,7,mine", "")
	if want := []string{call.RowID(file.Content(0), 1), "mine"}; !slices.Equal(ids(file), want) {
		t.Errorf("the ids are %v, want %v", ids(file), want)
	}
}

func TestTheFirstBadRowsAreListedInOrder(t *testing.T) {
	// The first fault needs the chain and the second does not, so they are found in different passes.
	_, err := read(t, "to,amount\n"+strings.Repeat("$ANN,1e-7\n$ANN,x\n$ANN,1\n", 25), "$USD")
	lines := strings.Split(fmt.Sprint(err), "\n")
	equal(t, len(lines), 22)
	equal(t, lines[0], "file has 50 bad rows:")
	for i, line := range lines[1:21] {
		if want := fmt.Sprintf("  line %d: amount ", 2+i/2*3+i%2); !strings.HasPrefix(line, want) {
			t.Errorf("got %q, want %q", line, want)
		}
	}
	equal(t, lines[21], "  and 30 more")
}

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessRowsAreRefused(t *testing.T) {
	for _, start := range []string{"$ANN,1\n$BOB,", "to,amount\n$ANN,\"", "{\"to\":\"$ANN\"}\n{\"id\":\"", "[\n{\"id\":\""} {
		input := io.MultiReader(strings.NewReader(expandNames(start)), &endless{text: zeros(4096)})
		token := "native"
		if isJSON([]byte(start)) {
			token = ""
		}
		if _, err := Read(t.Context(), input, options(token)); err == nil || !strings.Contains(err.Error(), "at most 4 MiB") {
			t.Errorf("%q gave %v", start, err)
		}
	}
}

func TestLimitsOfAFile(t *testing.T) {
	nearlyFull := func(ready func(*reader)) error {
		r := &reader{Options: options("$USD"), source: newSource(t.Context(), strings.NewReader(expandNames(plainFile))), file: &File{coin: coinOf(1)}}
		ready(r)
		return r.read(t.Context())
	}
	equal(t, nearlyFull(func(r *reader) { r.seen = MaxRows - 3 }), nil)
	equal(t, fmt.Sprint(nearlyFull(func(r *reader) { r.seen = MaxRows - 2 })), "line 4: a file may have at most 5000000 rows; split it")
	equal(t, fmt.Sprint(nearlyFull(func(r *reader) { r.source.fileLeft = 10 })), "a file may have at most 2 GiB; split it")

	var swapped strings.Builder
	for i := range MaxTokens + 1 {
		fmt.Fprintf(&swapped, "0x%040x,$USD,1\n", i+1)
	}
	wantRefusal(t, "token,to,amount\n"+swapped.String(), "", MaxTokens+2, "at most 4096 different tokens")

	full := `{"to":"$VENUE","data":"0x` + zeros(2*call.MaxDataBytes) + `"}`
	equal(t, len(mustRead(t, full, "").Call(0).Steps[0].Data), call.MaxDataBytes)
}

func TestReadsOfAnySize(t *testing.T) {
	text := expandNames(strings.ReplaceAll(plainFile, "\n", "\r\n"))
	file, err := Read(t.Context(), iotest.OneByteReader(strings.NewReader(text)), options("$USD"))
	if err != nil || file.Len() != 3 || file.Line(2) != 4 {
		t.Fatalf("got %v, %v", payouts(file), err)
	}
}

func TestAFileThatBreaksOffIsNotAShorterFile(t *testing.T) {
	broken := errors.New("the disk failed")
	for _, test := range [][3]string{
		{"", "$ANN,1\n", "native"}, {"to,amount\n", "$ANN,1\n", "native"}, {"", "{\"to\":\"$ANN\"}\n", ""}, {"[", `{"to":"$ANN"},`, ""},
	} {
		for _, rows := range []int{1, 2000} {
			input := io.MultiReader(strings.NewReader(expandNames(test[0]+strings.Repeat(test[1], rows))), iotest.ErrReader(broken))
			if _, err := Read(t.Context(), input, options(test[2])); !errors.Is(err, broken) {
				t.Errorf("%d rows of %q gave %v", rows, test[1], err)
			}
		}
	}
}

// watchedChain counts requests, and lets a test hold them or fail them.
type watchedChain struct {
	Chain
	requests atomic.Int32
	before   func(request int32) error
}

func (w *watchedChain) watch() error {
	if request := w.requests.Add(1); w.before != nil {
		return w.before(request)
	}
	return nil
}

func (w *watchedChain) Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error) {
	if err := w.watch(); err != nil {
		return nil, err
	}
	return w.Chain.Call(ctx, message, at)
}

func (w *watchedChain) Code(ctx context.Context, addresses []common.Address, at chain.At) ([][]byte, error) {
	if err := w.watch(); err != nil {
		return nil, err
	}
	return w.Chain.Code(ctx, addresses, at)
}

// mixedRequests is one request for the code of all tokens, two for the ERC-20 and three for each
// NFT.
const mixedRequests = 1 + 2 + 3 + 3

func TestLookupsShareOneRoundTrip(t *testing.T) {
	allAsked := make(chan struct{})
	watched := &watchedChain{Chain: node, before: func(request int32) error {
		if request == mixedRequests {
			close(allAsked)
		}
		<-allAsked // a request that waited for another's answer would hang here
		return nil
	}}
	o := options("")
	o.Chain = watched
	_, err := Read(t.Context(), strings.NewReader(expandNames(mixedFile)), o)
	equal(t, err, nil)
	equal(t, watched.requests.Load(), mixedRequests)
}

func TestAFailedLookupIsNotBlamedOnTheFile(t *testing.T) {
	down := errors.New("the node is down")
	for failing := range int32(mixedRequests) {
		o := options("")
		o.Chain = &watchedChain{Chain: node, before: func(request int32) error {
			if request == failing+1 {
				return down
			}
			return nil
		}}
		if _, err := Read(t.Context(), strings.NewReader(expandNames(mixedFile)), o); !errors.Is(err, down) {
			t.Errorf("failing request %d gave %v", failing+1, err)
		}
	}
}

// fuzzRead checks that any input is either refused with a printable message, or read into
// consistent rows.
func fuzzRead(t *testing.T, text, token string) *File {
	file, err := Read(t.Context(), strings.NewReader(text), options(token))
	if err != nil {
		var refused *Error
		if !errors.As(err, &refused) || strings.ContainsFunc(strings.ReplaceAll(err.Error(), "\n", ""), isInvisible) {
			t.Fatalf("the error is %q", err)
		}
		return nil
	}
	for i := range file.Len() {
		if c := file.Call(i); c.ID != file.ID(i) || c.Content() != file.Content(i) || i > 0 && file.Line(i) < file.Line(i-1) {
			t.Fatalf("row %d is inconsistent: %+v", i, c)
		}
	}
	file.Totals()
	return file
}

func FuzzPayouts(f *testing.F) {
	for _, text := range samePayouts {
		f.Add(expandNames(text), "$USD")
	}
	for _, test := range doubtfulHeaders {
		f.Add(expandNames(test.text), "$USD")
	}
	f.Add(expandNames(mixedFile), "")
	f.Fuzz(func(t *testing.T, text, token string) {
		file := fuzzRead(t, text, token)
		if file == nil || !file.IsPayout() || strings.ContainsAny(text, "\"\x00") {
			return
		}
		// Without quotes a line is a row, and none that holds an address may vanish.
		lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
		equal(t, file.Len(), len(slices.DeleteFunc(lines, func(line string) bool { return !mentionsAddress(line) })))
	})
}

func FuzzCalls(f *testing.F) {
	f.Add(expandNames(callLines))
	f.Add(expandNames("[\n" + `{"to":"$USD","function":"transfer(address,uint256)","args":["$ANN",5]},{"to":"$BOB"}]`))
	f.Fuzz(func(t *testing.T, text string) {
		file := fuzzRead(t, text, "")
		calls, _, err := ParseCalls([]byte(text), addresses["SELF"], false)
		if file != nil && err == nil && (len(calls) != file.Len() || calls[0].Content() != file.Content(0)) {
			t.Fatal("a request and a file read the same text differently")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for format, test := range map[string]struct{ header, row, token string }{
		"payouts": {"recipient,amount\n", "%s,%d.25\n", "$USD"},
		"payroll": {"Wallet,Amount,Name,Currency,Network,Status,Notes\n", "%s,%d.25,Ann Lee,TEST,Sei,Approved,March\n", "$USD"},
		"calls":   {"", `{"to":"$USD","function":"transfer(address,uint256)","args":["%s","%d"],"id":"pay-%[2]d"}` + "\n", ""},
	} {
		for _, rows := range []int{100_000, 1_000_000} {
			b.Run(format+"/"+strconv.Itoa(rows), func(b *testing.B) {
				var text strings.Builder
				text.WriteString(test.header)
				row := expandNames(test.row)
				for i := range rows {
					fmt.Fprintf(&text, row, crypto.CreateAddress(addresses["ANN"], uint64(i)), i+1)
				}
				var file *File
				before := liveBytes()
				for b.Loop() {
					var err error
					if file, err = Read(b.Context(), strings.NewReader(text.String()), options(test.token)); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric((liveBytes()-before)/float64(rows), "kept-B/row")
				runtime.KeepAlive(file)
				runtime.KeepAlive(&text)
			})
		}
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
