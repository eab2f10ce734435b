package cli

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/journal"
)

func TestOnlyABareHostIsKeptInACommand(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"http://127.0.0.1:8545": false, " https://rpc.example/": false, //nolint:gocritic // a list may have a space after its comma
		"https://me:key@rpc.example": true, "https://rpc.example/v2/key": true, "wss://rpc.example?key=1": true, "https://rpc.example#key": true, "key": true,
	} {
		if got := mayHoldCredentials(endpoint); got != want {
			t.Errorf("mayHoldCredentials(%q) = %t", endpoint, got)
		}
	}
}

func TestACommandFromAnotherDirectoryGoesThereFirst(t *testing.T) {
	got := viewCommand(&journal.Command{Dir: "/pay roll", Line: "lanes submit may.csv"}).Command
	if want := "cd '/pay roll' && lanes submit may.csv"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
