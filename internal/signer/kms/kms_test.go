package kms

import (
	"bytes"
	"context"
	"encoding/asn1"
	"errors"
	"io"
	"log/slog"
	"math/big"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/signer/kms/kmstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startKMS(t *testing.T, onSign func(http.ResponseWriter, *http.Request) bool) *kmstest.Server {
	t.Helper()
	server := kmstest.Start(t, onSign)
	for name, value := range server.Environment() {
		t.Setenv(name, value)
	}
	return server
}

func openKMS(t *testing.T, onSign func(http.ResponseWriter, *http.Request) bool) *Key {
	t.Helper()
	id := startKMS(t, onSign).CreateKey(t, types.KeySpecEccSecgP256k1)
	return must(Open(t.Context(), id, slog.New(slog.DiscardHandler)))
}

func checkSigns(t *testing.T, k *Key, hash common.Hash) {
	t.Helper()
	signature, err := k.SignHash(t.Context(), hash)
	if err != nil {
		t.Error(err)
		return
	}
	public := must(crypto.SigToPub(hash[:], signature))
	if crypto.PubkeyToAddress(*public) != k.Address() || !crypto.VerifySignature(crypto.FromECDSAPub(public), hash[:], signature[:64]) {
		t.Errorf("%x is not a low-s signature of %s", signature, k.Address())
	}
}

func TestKMSSignsConcurrently(t *testing.T) {
	const signatures = 24
	var arrivals atomic.Int32
	together := make(chan struct{})
	k := openKMS(t, func(http.ResponseWriter, *http.Request) bool {
		if arrivals.Add(1) == signatures {
			close(together)
		}
		<-together
		return false
	})
	k.timeout = time.Hour // a retry must not pass for a second signature
	var signers sync.WaitGroup
	for i := range byte(signatures) {
		signers.Go(func() { checkSigns(t, k, common.Hash{i}) })
	}
	signers.Wait()
}

func TestKMSRetriesTransientFaults(t *testing.T) {
	faults := []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { kmstest.Refuse(w, 400, "ThrottlingException") },
		func(w http.ResponseWriter, _ *http.Request) { kmstest.Refuse(w, 500, "KMSInternalException") },
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"Signature":"ME`) },
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		},
	}
	var requests atomic.Int32
	k := openKMS(t, func(w http.ResponseWriter, r *http.Request) bool {
		n := int(requests.Add(1))
		if n <= len(faults) {
			faults[n-1](w, r)
		}
		return n <= len(faults)
	})
	k.timeout = 200 * time.Millisecond
	checkSigns(t, k, common.Hash{1})
}

func TestKMSStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	k := openKMS(t, func(w http.ResponseWriter, _ *http.Request) bool {
		kmstest.Refuse(w, 400, "ThrottlingException")
		cancel()
		return true
	})
	if _, err := k.SignHash(ctx, common.Hash{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestKMSReportsPermanentErrors(t *testing.T) {
	k := openKMS(t, func(w http.ResponseWriter, _ *http.Request) bool {
		kmstest.Refuse(w, 400, "AccessDeniedException")
		return true
	})
	if _, err := k.SignHash(t.Context(), common.Hash{}); err == nil || !strings.Contains(err.Error(), "AccessDenied") {
		t.Errorf("got %v", err)
	}
}

func TestKMSRefusesUnusableKeys(t *testing.T) {
	server := startKMS(t, nil)
	for id, want := range map[string]string{
		server.CreateKey(t, types.KeySpecEccNistP256): "not on secp256k1",
		"alias/missing": "NotFound",
	} {
		if _, err := Open(t.Context(), id, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", id, err, want)
		}
	}
}

func TestEthereumSignature(t *testing.T) {
	key, hash := signer.GenerateKey(), common.Hash{1}
	want := must(key.SignHash(t.Context(), hash))
	r, low := new(big.Int).SetBytes(want[:32]), new(big.Int).SetBytes(want[32:64])
	der := func(s *big.Int) []byte { return must(asn1.Marshal(struct{ R, S *big.Int }{r, s})) }
	for _, s := range []*big.Int{low, new(big.Int).Sub(crypto.S256().Params().N, low)} {
		if got, err := ethereumSignature(der(s), hash, key.Address()); err != nil || !bytes.Equal(got, want) {
			t.Errorf("s = %x gave %x, %v", s, got, err)
		}
	}
	for _, bad := range [][]byte{nil, der(big.NewInt(1)), der(new(big.Int).Neg(low)), der(new(big.Int).Lsh(low, 256))} {
		if _, err := ethereumSignature(bad, hash, key.Address()); !errors.Is(err, ErrBadSignature) {
			t.Errorf("%x gave %v", bad, err)
		}
	}
}
