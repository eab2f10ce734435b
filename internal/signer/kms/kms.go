// Package kms signs with a key that is kept in AWS KMS. It is apart from package signer so that
// only its users depend on the AWS SDK.
package kms

import (
	"context"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	awskms "github.com/aws/aws-sdk-go-v2/service/kms"
	kmstypes "github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/signer"
)

const (
	// openTimeout bounds the retries of the first request, so that a wrong setting is reported soon.
	openTimeout = 10 * time.Second
	// firstTimeout is how long a request may take at first. It doubles each time it runs out.
	firstTimeout = 3 * time.Second
	// idleConnections is how many connections stay open, so that concurrent signatures need no new handshakes.
	idleConnections = 64
)

// ErrNoRegion means that neither the key's name nor the AWS configuration gives a region.
var ErrNoRegion = errors.New("no AWS region is set")

// ErrBadSignature is an answer from KMS that the account's key did not sign.
var ErrBadSignature = errors.New("KMS returned a signature that is not the account's")

// Key is a secp256k1 key that never leaves AWS KMS.
type Key struct {
	client  *awskms.Client
	keyARN  string
	address common.Address
	timeout time.Duration
	log     *slog.Logger
}

var _ signer.Signer = (*Key)(nil)

// Open reads the key's address. The credentials, region and endpoint come from the SDK's
// usual sources, except that a key named by its ARN is looked for in that ARN's region.
func Open(ctx context.Context, keyID string, log *slog.Logger) (*Key, error) {
	cfg, err := awsconfig.LoadDefaultConfig(ctx,
		awsconfig.WithHTTPClient(awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
			t.MaxIdleConnsPerHost = idleConnections
		})))
	if err != nil {
		return nil, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	if name, err := arn.Parse(keyID); err == nil {
		cfg.Region = name.Region
	}
	if cfg.Region == "" {
		return nil, ErrNoRegion
	}
	// The SDK's own retries are turned off, because they have a budget that long throttling would use
	// up.
	client := awskms.NewFromConfig(cfg, func(o *awskms.Options) { o.Retryer = aws.NopRetryer{} })
	k := &Key{client: client, timeout: firstTimeout, log: log}
	public, err := withRetries(ctx, k, openTimeout, func(ctx context.Context) (*awskms.GetPublicKeyOutput, error) {
		return client.GetPublicKey(ctx, &awskms.GetPublicKeyInput{KeyId: &keyID})
	})
	if err != nil {
		return nil, err
	}
	// Signing uses the ARN, because an alias may be pointed at another key while lanes runs.
	k.keyARN = aws.ToString(public.KeyId)
	if k.address, err = addressOf(public.PublicKey); err != nil {
		return nil, err
	}
	return k, nil
}

// addressOf reads a SubjectPublicKeyInfo, which crypto/x509 refuses on this curve.
func addressOf(der []byte) (common.Address, error) {
	var info struct {
		Algorithm pkix.AlgorithmIdentifier
		Point     asn1.BitString
	}
	if _, err := asn1.Unmarshal(der, &info); err == nil {
		if public, err := crypto.UnmarshalPubkey(info.Point.Bytes); err == nil {
			return crypto.PubkeyToAddress(*public), nil
		}
	}
	return common.Address{}, errors.New("the key is not on secp256k1: create one with the spec ECC_SECG_P256K1 and the usage SIGN_VERIFY")
}

// Address implements signer.Signer.
func (k *Key) Address() common.Address { return k.address }

// SignHash implements signer.Signer.
func (k *Key) SignHash(ctx context.Context, hash common.Hash) ([]byte, error) {
	signed, err := withRetries(ctx, k, 0, func(ctx context.Context) (*awskms.SignOutput, error) {
		return k.client.Sign(ctx, &awskms.SignInput{
			KeyId:            &k.keyARN,
			Message:          hash[:],
			MessageType:      kmstypes.MessageTypeDigest,
			SigningAlgorithm: kmstypes.SigningAlgorithmSpecEcdsaSha256,
		})
	})
	if err != nil {
		return nil, err
	}
	return ethereumSignature(signed.Signature, hash, k.address)
}

// ethereumSignature turns a DER signature into r, s and v. KMS may return a high s, which Ethereum
// refuses, and returns no v. Finding the v that recovers the address also verifies the signature.
func ethereumSignature(der []byte, hash common.Hash, address common.Address) ([]byte, error) {
	var pair struct{ R, S *big.Int }
	if _, err := asn1.Unmarshal(der, &pair); err != nil || !crypto.ValidateSignatureValues(0, pair.R, pair.S, false) {
		return nil, ErrBadSignature
	}
	if mirrored := new(big.Int).Sub(crypto.S256().Params().N, pair.S); mirrored.Cmp(pair.S) < 0 {
		pair.S = mirrored
	}
	signature := make([]byte, crypto.SignatureLength)
	pair.R.FillBytes(signature[:32])
	pair.S.FillBytes(signature[32:64])
	for v := range byte(2) {
		signature[crypto.RecoveryIDOffset] = v
		if public, err := crypto.SigToPub(hash[:], signature); err == nil && crypto.PubkeyToAddress(*public) == address {
			return signature, nil
		}
	}
	return nil, ErrBadSignature
}

// withRetries repeats a request through throttling, outages and slow answers, until ctx ends or
// the limit has passed. A zero limit means none.
func withRetries[T any](ctx context.Context, k *Key, limit time.Duration, request func(context.Context) (T, error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 50*time.Millisecond, 5*time.Second
	timeout := k.timeout
	attempt := func() (T, error) {
		bounded, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		answer, err := request(bounded)
		switch {
		case err == nil:
		case bounded.Err() != nil:
			timeout = min(2*timeout, time.Minute)
		case !isTransient(err):
			err = backoff.Permanent(err)
		}
		return answer, err
	}
	notify := func(err error, pause time.Duration) {
		level := slog.LevelDebug
		if pause > time.Second { // a little throttling is routine
			level = slog.LevelWarn
		}
		k.log.Log(ctx, level, "waiting for KMS", "cause", err)
	}
	return backoff.Retry(ctx, attempt, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(limit), backoff.WithNotify(notify))
}

// isTransient reports whether the same request may succeed later.
func isTransient(err error) bool {
	if response, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		// An error with status 200 means that the answer was cut short.
		if status := response.HTTPStatusCode(); status == http.StatusTooManyRequests || status == http.StatusOK {
			return true
		}
	}
	return retry.IsErrorRetryables(retry.DefaultRetryables).IsErrorRetryable(err).Bool()
}
