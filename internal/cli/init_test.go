package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/termio"
)

func TestInitWritesSettingsThatWork(t *testing.T) {
	t.Chdir(t.TempDir())
	const url = "https://node.example/v2/a$B?c=d#e"
	if err := os.Mkdir("conf", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("my password", []byte("open sesame \r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	code, stdout, stderr := runInProcess(t, "init", "--json", "--env-file", "conf/.env", "--keystore", "conf/key.json",
		"--password-file", "my password", "--yes", "--chain-id", "8453", "--rpc-url", url)
	var made initResult
	if err := json.Unmarshal([]byte(stdout), &made); code != 0 || err != nil {
		t.Fatalf("exited %d: %s", code, stderr)
	}
	for _, path := range []string{"conf/.env", "conf/key.json"} {
		if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}

	s := &session{io: &termio.Streams{}, getenv: func(string) string { return "" }, sources: config.Sources{EnvFile: "conf/.env"}}
	settings, err := s.Settings()
	if err != nil {
		t.Fatal(err)
	}
	if settings.ChainID != 8453 || !settings.AllowMainnet || settings.RPCURL.Reveal() != url {
		t.Errorf("the file has chain %d at %s", settings.ChainID, settings.RPCURL.Reveal())
	}
	if key, err := s.unlockKeystore(t.Context()); err != nil || key.Address() != made.Account {
		t.Errorf("the keystore opened as %v, %v; want %s", key, err, made.Account)
	}
	for _, secret := range []string{settings.Relayers.Mnemonic.Reveal(), "sesame", "/v2/"} {
		if strings.Contains(stdout+stderr, secret) {
			t.Errorf("init printed %q", secret)
		}
	}
}

func TestInitRefusesAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"taken": "mine", "empty": "\n"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for flags, want := range map[string]string{
		"--env-file taken":                   "never overwrites",
		"--keystore taken":                   "never overwrites",
		"--keystore k":                       "--password-file",
		"--keystore k --password-file empty": "password is empty",
		"--password-file taken":              "needs --keystore",
		"--chain-id 1329":                    "pass --yes",
		"--chain-id 1":                       "--rpc-url",
		"--rpc-url node.example":             "--rpc-url must be",
	} {
		code, _, stderr := runInProcess(t, strings.Fields("init "+flags)...)
		if code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s exited %d: %s", flags, code, stderr)
		}
		left, _ := os.ReadDir(".")
		if kept, _ := os.ReadFile("taken"); len(left) != 2 || string(kept) != "mine" {
			t.Fatalf("%s left %v", flags, left)
		}
	}
}
