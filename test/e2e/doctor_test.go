package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// diagnose runs doctor, and returns each check's detail by name and the names of those that failed.
func diagnose(u *rig.User, code int, flags ...string) (details map[string]string, failed []string) {
	var report struct {
		Checks []struct {
			Name, Detail string
			OK           bool
		}
	}
	u.Run(append([]string{"doctor", "--json"}, flags...)...).Want(code).JSON(&report)
	details = map[string]string{}
	for _, check := range report.Checks {
		if details[check.Name] = check.Detail; !check.OK {
			failed = append(failed, check.Name)
		}
	}
	return details, failed
}

func refusing(method string, reply *proxy.Reply) proxy.Options {
	return proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Method == method {
			return reply
		}
		return nil
	}}
}

func TestDoctorNeedsNoKeyAndNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	rig.Ready(t, node)
	node.RPC(t, nil, "anvil_mine", 1)
	for name, c := range map[string]struct {
		options      proxy.Options
		fails        []string
		check, shows string
	}{
		"a healthy node": {proxy.Options{}, nil, "expect", "each costs about 0.0000"},
		"a batch cap":    {proxy.Options{BatchCap: 10}, nil, "caps", "a batch about 10 calls"},
		"a log cap":      {proxy.Options{LogRangeCap: 3}, nil, "caps", "a log query about 3 blocks"},
		"a rate limit":   {proxy.Options{RateLimit: 10}, nil, "rate limit", "calls a second"},
		"pruned history": {proxy.Options{PrunedBefore: 2}, nil, "log history", "archive endpoint"},
		"empty logs":     {proxy.Options{HideLogs: func(uint64) bool { return true }}, []string{"logs"}, "logs", "leaves out a log"},
		"no logs":        {refusing("eth_getLogs", proxy.Refuse(-32005, "limit exceeded")), []string{"logs", "log history"}, "logs", "LANES_RPC_URL"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := node.Proxy(t, c.options)
			details, failed := diagnose(rig.Bare(t), min(len(c.fails), 1), "--rpc-url", p.URL)
			if !slices.Equal(failed, c.fails) || !strings.Contains(details[c.check], c.shows) || p.Counts().ByMethod["eth_sendRawTransaction"] > 0 {
				t.Errorf("%q failed, among %q", failed, details)
			}
		})
	}
}

func TestDoctorOnAChainThatLanesCannotUse(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--hardfork", "cancun")
	if _, failed := diagnose(rig.Bare(t), 1, "--rpc-url", node.URL); !slices.Equal(failed, []string{"EIP-7702", "contracts"}) {
		t.Errorf("%q failed", failed)
	}
	node.Stop()
	if _, failed := diagnose(rig.Bare(t), 1, "--rpc-url", node.URL); !slices.Equal(failed, []string{"chain"}) {
		t.Errorf("%q failed", failed)
	}
}

func TestDoctorIsSafeToPaste(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		return map[string]*proxy.Reply{
			"web3_clientVersion": proxy.Answer("gateway for hushPath \x1b[2J"),
			"eth_getLogs":        proxy.Refuse(-32000, "not for hushUser:hushWord at /hushPath?key=hushQuery"),
		}[c.Method]
	}})
	url := strings.Replace(p.URL, "//", "//hushUser:hushWord@", 1) + "/hushPath?key=hushQuery"
	result := rig.Bare(t).With("LANES_RPC_URL="+url).Run("doctor").Want(1, "gateway for", "not for")
	if shown := result.Stdout + result.Stderr; strings.Contains(shown, "hush") || strings.Contains(shown, "\x1b") {
		t.Error(shown)
	}
}

func TestDoctorSendsOneCallAndFindsTheMinimumTip(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 1, "MAX_FEE_GWEI=200")
	f.demandTip(25)
	for range 2 {
		details, _ := diagnose(f.User, 0, "--send")
		if !strings.Contains(details["send"], "succeeded") || !strings.Contains(details["minimum tip"], "25 gwei") {
			t.Errorf("got %q", details)
		}
	}
}
