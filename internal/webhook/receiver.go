// Package webhook delivers a service's outcomes by Standard Webhooks: at least once and in order, from
// places that the journal keeps.
package webhook

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/redact"
)

// OperatorName names the receiver that the settings give. No stored key can have that name.
const OperatorName = "LANES_WEBHOOK_URL"

const minSecretBytes = 16

// Receiver is a webhook, and the key whose view of the outcomes it gets.
type Receiver struct {
	key      *apikey.Key
	signer   *standardwebhooks.Webhook
	redactor redact.Redactor
}

// Receivers lists the operator's webhook, which gets every outcome, and those of some keys. It leaves out
// any that has no URL.
func Receivers(operator apikey.Webhook, keys []*apikey.Key) ([]Receiver, error) {
	var receivers []Receiver
	for _, key := range append([]*apikey.Key{{Name: OperatorName, Scope: apikey.ScopeRead, Webhook: operator}}, keys...) {
		if key.Webhook.URL == "" {
			continue
		}
		receiver, err := newReceiver(key)
		if err != nil {
			return nil, fmt.Errorf("the webhook of %s: %w", key.Name, err)
		}
		receivers = append(receivers, receiver)
	}
	return receivers, nil
}

// newReceiver passes on no library's error, since those quote their input.
func newReceiver(key *apikey.Key) (Receiver, error) {
	address, err := url.Parse(key.Webhook.URL)
	if err != nil {
		return Receiver{}, errors.New("its URL does not parse")
	}
	signer, err := standardwebhooks.NewWebhook(key.Webhook.Secret)
	if err != nil || len(strings.TrimPrefix(key.Webhook.Secret, "whsec_")) < base64.StdEncoding.EncodedLen(minSecretBytes) {
		return Receiver{}, fmt.Errorf("its secret must be whsec_ and then at least %d random bytes in base64", minSecretBytes)
	}
	return Receiver{key, signer, redact.New(address)}, nil
}

// reader names the receiver's cursor. It outlasts a change of URL or secret, so that mending either loses
// nothing. It does not outlast a change of view, because a message's id must keep its content.
func (r Receiver) reader() string {
	if r.key.Can(apikey.SeeAll) {
		return "webhook:all:" + r.key.Name
	}
	return "webhook:own:" + r.key.Name
}

func (r Receiver) same(other Receiver) bool {
	return r.reader() == other.reader() && r.key.Webhook == other.key.Webhook
}
