package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

const reloadAdvice = "A running `lanes serve` takes the change on SIGHUP."

func newAPIKeyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "api-key", Short: "Manage the keys of lanes serve's clients", Example: "  lanes api-key add dashboard --scope read"}
	cmd.AddCommand(newAPIKeyAddCommand(s), newAPIKeyListCommand(s), newAPIKeyRevokeCommand(s))
	return cmd
}

func (s *session) keysFile() (apikey.File, error) {
	settings, err := s.Settings()
	if err != nil {
		return "", err
	}
	if keysFileOf(settings) == "" {
		return "", withHint(errors.New("there is no state directory to keep keys in"), "set %s", config.VarAPIKeysFile)
	}
	return keysFileOf(settings), nil
}

func keysFileOf(settings *config.Settings) apikey.File {
	if settings.APIKeysFile == "" && settings.StateDir != "" {
		return apikey.File(filepath.Join(settings.StateDir, "api-keys.json"))
	}
	return apikey.File(settings.APIKeysFile)
}

func newAPIKeyAddCommand(s *session) *cobra.Command {
	var key apikey.Stored
	cmd := &cobra.Command{
		Use:   "add NAME --scope read|send|admin",
		Short: "Make a key, and show it once",
		Long: `Make a key, and show it once. Only its hash is stored.

  read   reads every call, and changes nothing
  send   sends calls under ids of its own, and sees only those
  admin  does everything, as LANES_API_TOKEN does`,
		Example: "  lanes api-key add game --scope send --policy game.json --webhook https://example.com/hook\n  lanes api-key add ops --scope admin --sender base",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar((*string)(&key.Scope), "scope", "", "what the key may do: `read|send|admin`")
	cmd.Flags().StringVar(&key.PolicyFile, "policy", "", "bind a send key by the policy in `FILE`, as well as by the service's")
	cmd.Flags().StringVar(&key.Webhook.URL, "webhook", "", "deliver the outcomes that the key may see to `URL`")
	cmd.Flags().StringArrayVar(&key.Senders, "sender", nil, "let the key reach only the sender `NAME`; may be repeated")
	_ = cmd.MarkFlagRequired("scope") // the flag exists
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := s.keysFile()
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("policy") { // a script whose variable is unset must not make an unbound key
			if _, err = readPolicy(key.PolicyFile); err == nil {
				key.PolicyFile, err = filepath.Abs(key.PolicyFile)
			}
			if err != nil {
				return fmt.Errorf("--policy: %w", err)
			}
		}
		key.Name = args[0]
		token, err := file.Add(&key)
		if errors.Is(err, apikey.ErrNameTaken) {
			return withHint(err, "to replace it and keep its calls, run `lanes api-key revoke %s` and add it again", key.Name)
		} else if err != nil {
			return err
		}
		return s.print(struct {
			keyReport
			Key           string `json:"key"`
			WebhookSecret string `json:"webhook_secret,omitempty"`
		}{reportOfKey(key), token, key.Webhook.Secret}, func() error {
			s.io.Printf("key: %s\n", token)
			if key.Webhook.Secret != "" {
				s.io.Printf("webhook secret: %s\n", key.Webhook.Secret)
			}
			s.io.Printf("\nThe key is not shown again. %s\n", reloadAdvice)
			return nil
		})
	}
	return cmd
}

// keyReport holds no secret.
type keyReport struct {
	Name        string       `json:"name"`
	Scope       apikey.Scope `json:"scope"`
	Policy      string       `json:"policy,omitempty"`
	WebhookHost string       `json:"webhook_host,omitempty"`
	Senders     []string     `json:"senders,omitempty"`
	Created     time.Time    `json:"created"`
}

func reportOfKey(key apikey.Stored) keyReport {
	webhook, _ := url.Parse(key.Webhook.URL) // it was checked when it was read
	return keyReport{key.Name, key.Scope, key.PolicyFile, webhook.Host, key.Senders, key.Created}
}

func newAPIKeyListCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the keys", Example: "  lanes api-key list", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			file, err := s.keysFile()
			if err != nil {
				return err
			}
			stored, err := file.Read()
			if err != nil {
				return err
			}
			keys := make([]keyReport, len(stored))
			for i, key := range stored {
				keys[i] = reportOfKey(key)
			}
			return s.print(struct {
				Keys []keyReport `json:"keys"`
			}{keys}, func() error {
				if len(keys) == 0 {
					s.io.Printf("%s has no keys. `lanes api-key add` makes one.\n", file)
					return nil
				}
				table := termio.NewTable(s.io.Out, "name", "scope", "created", "policy", "webhook", "senders")
				for _, key := range keys {
					table.Row(key.Name, key.Scope, units.Date(key.Created), cmp.Or(key.Policy, "-"), cmp.Or(key.WebhookHost, "-"),
						cmp.Or(strings.Join(key.Senders, ","), "all"))
				}
				return table.Flush()
			})
		},
	}
}

func newAPIKeyRevokeCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "revoke NAME", Short: "Remove a key. Calls that it has posted are still sent", Args: cobra.ExactArgs(1),
		Example: "  lanes api-key revoke game",
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := s.keysFile()
			if err != nil {
				return err
			}
			if err := file.Revoke(args[0]); errors.Is(err, apikey.ErrNoSuchKey) {
				return withHint(err, "`lanes api-key list` shows the names")
			} else if err != nil {
				return err
			}
			return s.print(struct {
				Revoked string `json:"revoked"`
			}{args[0]}, func() error {
				s.io.Printf("Revoked %s. %s\n", args[0], reloadAdvice)
				return nil
			})
		},
	}
}
