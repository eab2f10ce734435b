package cli

import (
	"slices"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/termio"
)

// A flag that is added to submit must not be dropped in silence under --server, nor reach the server unless it is a file's.
func TestServerPassesOnOrRefusesEveryFlag(t *testing.T) {
	byTheClient := []string{"server", "dry-run", "results", "yes", "timeout", "json", "verbose", "env-file"}
	submit, _, err := newRootCommand(&session{io: &termio.Streams{}}).Find([]string{"submit"})
	if err != nil {
		t.Fatal(err)
	}
	check := func(flag *pflag.Flag) {
		_, refused := notForServer[flag.Name]
		passedOn := new(submitFlags).fileFlagSet().Lookup(flag.Name) != nil
		if local := refused || slices.Contains(byTheClient, flag.Name); local == passedOn {
			t.Errorf("--%s must be exactly one of passed on, refused, and handled by the client", flag.Name)
		}
		if _, err := flagsOf(remote.Request{Timeout: time.Second, Flags: []remote.Flag{{Name: flag.Name, Value: "1"}}}); !passedOn && err == nil {
			t.Errorf("a server takes --%s from a client", flag.Name)
		}
	}
	submit.LocalFlags().VisitAll(check)
	submit.InheritedFlags().VisitAll(check)
}
