package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/signer"
)

// DefaultEnvFile is read, if it exists, when no file is named.
const DefaultEnvFile = ".env"

// Sources is where settings come from.
type Sources struct {
	// RPCURL, ChainID and Pace are the flags' text.
	RPCURL, ChainID, Pace string
	Getenv                func(name string) string
	// EnvFile must exist. When it is empty, DefaultEnvFile is tried.
	EnvFile string
	// Dev ignores the variables that are about the user's real chain and keys, even if they are
	// malformed.
	Dev bool
}

// A layer is one of the sources. A higher one wins.
type layer int

const (
	fromFile layer = iota + 1
	fromEnvironment
	fromFlag
)

// userValue is a value that the user set.
type userValue struct {
	text  Secret
	label string // the name that was used, and where it was set
	layer layer
}

type loader struct {
	Sources
	file     map[string]assignment
	settings *Settings
}

// Load reads and checks every variable, and reports all that are wrong at once.
func Load(from Sources) (*Settings, error) {
	s := &Settings{given: map[string]userValue{}}
	l := loader{Sources: from, settings: s}
	name := cmp.Or(from.EnvFile, DefaultEnvFile)
	file, err := readEnvFile(name)
	switch {
	case err == nil:
		l.file, s.EnvFile = file, name
	case from.EnvFile != "" || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errDirectory):
		return nil, err
	}

	var problems []error
	var names []string
	for _, section := range table(s) {
		for _, v := range section.variables {
			problems = append(problems, l.assign(v))
			names = append(names, v.name, v.alias)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	l.warnOfUnused(names)
	l.fillDefaults()
	if err := errors.Join(s.chooseTrader(), s.checkTogether()); err != nil {
		return nil, err
	}
	return s, nil
}

// find returns the value from the highest layer under any of the names. Within a layer, the first name
// wins.
func (l *loader) find(names ...string) (userValue, bool) {
	var found []userValue
	add := func(text, label string, from layer) {
		// A bare 0x is how the TypeScript implementation's example leaves the key blank.
		if text = strings.TrimSpace(text); text != "" && text != "0x" {
			found = append(found, userValue{NewSecret(text), label, from})
		}
	}
	switch names[0] {
	case VarRPCURL:
		add(l.RPCURL, "--rpc-url", fromFlag)
	case VarChainID:
		add(l.ChainID, "--chain-id", fromFlag)
	case VarPace:
		add(l.Pace, "--pace", fromFlag)
	}
	for _, name := range names {
		add(l.Getenv(name), name+" (in the environment)", fromEnvironment)
	}
	for _, name := range names {
		add(l.file[name].value, l.fileLabel(name), fromFile)
	}
	if len(found) == 0 {
		return userValue{}, false
	}
	if len(found) > 1 && found[0].layer == found[1].layer && found[0].text.Reveal() != found[1].text.Reveal() {
		l.settings.warn("%s is ignored, because %s is set too", found[1].label, found[0].label)
	}
	return found[0], true
}

func (l *loader) fileLabel(name string) string {
	return fmt.Sprintf("%s (%s line %d)", name, l.settings.EnvFile, l.file[name].line)
}

func (l *loader) assign(v variable) error {
	if !l.Dev || !v.realOnly {
		if value, set := l.find(strings.Fields(v.name + " " + v.alias)...); set {
			l.settings.given[v.name] = value
			return mustBe(l.parse(v.kind, value), value.label, v.kind.want)
		}
	}
	if v.initial == "" {
		return nil
	}
	return v.kind.set(v.initial)
}

func (l *loader) parse(k kind, value userValue) (err error) {
	text, dir := value.text.Reveal(), "."
	if value.layer == fromFile {
		if strings.Contains(text, "${") {
			return errors.New("${...} is not expanded in the file, so write the value out or set it in the environment")
		}
		dir = filepath.Dir(l.settings.EnvFile)
	}
	items := k.items(text)
	if !k.allowsKeys && slices.ContainsFunc(items, looksLikeKey) {
		return errors.New("this looks like a private key or a mnemonic, pasted in the wrong place")
	}
	if k.setPaths == nil {
		return k.set(text)
	}
	for i, item := range items {
		if items[i], err = resolvePath(item, dir); err != nil {
			return err
		}
	}
	k.setPaths(items)
	return nil
}

func mustBe(err error, label, want string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errRange):
		return fmt.Errorf("%s must be %s", label, withoutMarkdown(want))
	}
	return fmt.Errorf("%s must be %s: %w", label, withoutMarkdown(want), err)
}

// withoutMarkdown drops the backquotes from the table's text.
func withoutMarkdown(text string) string { return strings.ReplaceAll(text, "`", "") }

func (s *Settings) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// warnOfUnused warns of retired variables, and of unknown ones in the file that start with the same
// word as one of ours, which are probably misspelt. Other unknown ones may belong to programs that
// share the file.
func (l *loader) warnOfUnused(known []string) {
	for _, name := range slices.Sorted(maps.Keys(retired)) {
		if value, set := l.find(name); set {
			l.settings.warn("%s is retired and ignored: %s", value.label, withoutMarkdown(retired[name]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.file)) {
		prefix, _, _ := strings.Cut(strings.ToUpper(name), "_")
		related := slices.ContainsFunc(known, func(ours string) bool { return strings.HasPrefix(ours+"_", prefix+"_") })
		if related && retired[name] == "" && !slices.Contains(known, name) {
			l.settings.warn("%s is not a setting of lanes, and is ignored", l.fileLabel(name))
		}
	}
}

// fillDefaults sets the defaults that are computed.
func (l *loader) fillDefaults() {
	s := l.settings
	if !s.IsSet("REVERT_ORDER_INDEX") {
		s.RevertIndex = 2
		if s.Orders <= s.RevertIndex {
			s.RevertIndex = -1
		}
	}
	if !s.IsSet("BENCH_GAP_INDEX") {
		s.Bench.GapIndex = s.Bench.Txs / 2
	}
	s.LaneAccountImpl = cmp.Or(s.LaneAccountImpl, contracts.LaneAccountDeployment().Address())
	s.Venue = cmp.Or(s.Venue, contracts.VenueDeployment().Address())
	s.Report.Venue = cmp.Or(s.Report.Venue, s.Venue)
	s.Report.EntryPoint = cmp.Or(s.Report.EntryPoint, contracts.EntryPointAddress)
	s.StateDir = cmp.Or(s.StateDir, l.defaultStateDir())
}

func (l *loader) defaultStateDir() string {
	// The XDG specification says to ignore a relative path.
	if base := l.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "lanes")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".local", "state", "lanes")
}

// chooseTrader treats the three sources of the account's key as one setting. The environment beats the
// file, and two sources in the same layer are refused.
func (s *Settings) chooseTrader() error {
	top := max(s.given[VarPrivateKey].layer, s.given[VarKeystore].layer, s.given[VarKMSKeyID].layer)
	var chosen []string
	keep := func(name string, drop func()) {
		switch value, set := s.given[name]; {
		case set && value.layer == top:
			chosen = append(chosen, value.label)
		case set:
			drop()
			s.warn("%s is ignored, because the environment names the account's key", value.label)
		}
	}
	keep(VarPrivateKey, func() { s.Trader.Key = nil })
	keep(VarKeystore, func() { s.Trader.Keystore = "" })
	keep(VarKMSKeyID, func() { s.Trader.KMSKeyID = "" })
	if len(chosen) > 1 {
		return fmt.Errorf("%s each name the account's key: keep one", strings.Join(chosen, " and "))
	}
	return nil
}

func (s *Settings) checkTogether() error {
	var problems []error
	require := func(holds bool, name, relation, other string) {
		if !holds {
			problems = append(problems, fmt.Errorf("%s must be %s %s", s.Describe(name), relation, s.Describe(other)))
		}
	}
	require(s.RevertIndex < s.Orders,
		"REVERT_ORDER_INDEX", fmt.Sprintf("from -1 to %d, below", s.Orders-1), "ORDERS")
	require(s.Engine.Lanes == 0 || s.Engine.OpsPerBundle.Value <= s.Engine.Lanes,
		"MAX_OPS_PER_BUNDLE", fmt.Sprintf("from 1 to %d, at most", s.Engine.Lanes), "LANE_POOL_SIZE")
	require(uint64(s.Relayers.StartIndex)+uint64(s.Relayers.Count) <= signer.IndexLimit,
		"RELAYER_START_INDEX", fmt.Sprintf("from 0 to %d, to leave room for", signer.IndexLimit-uint64(s.Relayers.Count)), VarRelayerCount)
	require(s.Bench.GapIndex < s.Bench.Txs,
		"BENCH_GAP_INDEX", fmt.Sprintf("from 0 to %d, below", s.Bench.Txs-1), "BENCH_TXS")
	require(s.Bench.Mode != "fleet" || s.Bench.FleetSize > 0,
		"BENCH_FLEET_SIZE", "from 1 to 64 for the fleet of", "BENCH_MODE")
	require(s.WebhookSecret.IsSet() || !s.WebhookURL.IsSet(), VarWebhookSecret, "set together with", VarWebhookURL)
	from, to := s.Report.FromBlock, s.Report.ToBlock
	require(from.Set == to.Set, "REPORT_FROM_BLOCK", "set together with", "REPORT_TO_BLOCK")
	require(!to.Set || from.Value <= to.Value, "REPORT_FROM_BLOCK", "at most", "REPORT_TO_BLOCK")
	return errors.Join(problems...)
}
