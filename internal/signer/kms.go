package signer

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
	"github.com/aws/aws-sdk-go-v2/service/kms"
	kmstypes "github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

const (
	// kmsOpenLimit bounds the retries of the first request, so that a wrong setting is reported.
	kmsOpenLimit = 10 * time.Second
	// kmsPatience is how long a request may take at first. It doubles each time it runs out.
	kmsPatience = 3 * time.Second
	// kmsConnections are kept open, so that concurrent signatures need no new handshakes.
	kmsConnections = 64
)

// ErrBadSignature is an answer from KMS that the account's key did not sign.
var ErrBadSignature = errors.New("KMS returned a signature that is not the account's")

// KMS signs with a secp256k1 key that never leaves AWS KMS.
type KMS struct {
	client   *kms.Client
	keyARN   string
	address  common.Address
	patience time.Duration
	log      *slog.Logger
}

var _ Signer = (*KMS)(nil)

// OpenKMS reads the key's address. The credentials, region and endpoint come from the SDK's
// usual sources, except that a key named by its ARN is looked for in that ARN's region.
func OpenKMS(ctx context.Context, keyID string, log *slog.Logger) (*KMS, error) {
	cfg, err := awsconfig.LoadDefaultConfig(ctx,
		awsconfig.WithHTTPClient(awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
			t.MaxIdleConnsPerHost = kmsConnections
		})))
	if err != nil {
		return nil, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	if name, err := arn.Parse(keyID); err == nil {
		cfg.Region = name.Region
	}
	if cfg.Region == "" {
		return nil, errors.New("no AWS region is set: export AWS_REGION, or name the key by its ARN")
	}
	// The SDK's own retries draw on a budget, which long throttling would use up.
	client := kms.NewFromConfig(cfg, func(o *kms.Options) { o.Retryer = aws.NopRetryer{} })
	k := &KMS{client: client, patience: kmsPatience, log: log}
	public, err := persist(ctx, k, kmsOpenLimit, func(ctx context.Context) (*kms.GetPublicKeyOutput, error) {
		return client.GetPublicKey(ctx, &kms.GetPublicKeyInput{KeyId: &keyID})
	})
	if err != nil {
		return nil, err
	}
	// An alias may be pointed at another key while we run. The ARN cannot.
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

// Address implements Signer.
func (k *KMS) Address() common.Address { return k.address }

// SignHash implements Signer.
func (k *KMS) SignHash(ctx context.Context, hash common.Hash) ([]byte, error) {
	signed, err := persist(ctx, k, 0, func(ctx context.Context) (*kms.SignOutput, error) {
		return k.client.Sign(ctx, &kms.SignInput{
			KeyId:            &k.keyARN,
			Message:          hash[:],
			MessageType:      kmstypes.MessageTypeDigest,
			SigningAlgorithm: kmstypes.SigningAlgorithmSpecEcdsaSha256,
		})
	})
	if err != nil {
		return nil, err
	}
	return recoverable(signed.Signature, hash, k.address)
}

// recoverable turns a DER signature into Ethereum's form. KMS gives either s, and no v; finding
// the v that recovers the address also verifies the signature.
func recoverable(der []byte, hash common.Hash, address common.Address) ([]byte, error) {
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

// persist repeats a request through throttling, outages and slowness, until ctx ends or, if it
// is not zero, the limit passes.
func persist[T any](ctx context.Context, k *KMS, limit time.Duration, request func(context.Context) (T, error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 50*time.Millisecond, 5*time.Second
	patience := k.patience
	attempt := func() (T, error) {
		bounded, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		answer, err := request(bounded)
		switch {
		case err == nil:
		case bounded.Err() != nil:
			patience = min(2*patience, time.Minute)
		case !passing(err):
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

// passing reports whether the same request may succeed later.
func passing(err error) bool {
	if response, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		// A 200 that failed was cut short.
		if status := response.HTTPStatusCode(); status == http.StatusTooManyRequests || status == http.StatusOK {
			return true
		}
	}
	return retry.IsErrorRetryables(retry.DefaultRetryables).IsErrorRetryable(err).Bool()
}
