package config

import (
	"maps"
	"slices"
)

// ofProcess lists the variables that a process with several senders has for itself.
var ofProcess = []string{VarAPIToken, VarAPIKeysFile}

// LoadSender reads the settings of one of a process's senders. They come from its file alone, so that no variable
// meant for one chain can reach another. Only the state directory defaults to the process's.
func (s *Settings) LoadSender(file string) (*Settings, error) {
	sender, err := Load(Sources{EnvFile: file, Getenv: func(string) string { return "" }})
	if err != nil {
		return nil, err
	}
	if !sender.IsSet(VarStateDir) {
		sender.StateDir = s.StateDir
	}
	for _, name := range ofProcess {
		if sender.IsSet(name) {
			sender.warn("%s is ignored, because keys belong to the process and not to a sender", sender.Describe(name))
		}
	}
	return sender, nil
}

// UnusedBySenders describes the variables that are set here, and that LoadSender passes on to no sender.
func (s *Settings) UnusedBySenders() []string {
	var unused []string
	for _, name := range slices.Sorted(maps.Keys(s.given)) {
		if name != VarStateDir && !slices.Contains(ofProcess, name) {
			unused = append(unused, s.Describe(name))
		}
	}
	return unused
}
