package config

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md and .env.example from the table")

func TestReferenceIsCurrent(t *testing.T) {
	for path, want := range map[string]string{"../../docs/settings.md": settingsPage(), "../../.env.example": exampleFile()} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s differs from the table in variables.go (%v): run `go test ./internal/config -update`", path, err)
		}
	}
}

const settingsIntroduction = `<!-- Generated from internal/config/variables.go by "go test ./internal/config -update". -->

# Settings

A flag beats the environment, which beats ´.env´, whichever of a setting's two names each uses. The flags are
´--rpc-url´, ´--chain-id´ and ´--pace´; secrets are never flags. Values are trimmed, and blank means unset. A bad value stops
every command with exit 2, naming the variable, where it was set and its range. The value itself is never printed.

´--dev´ ignores the variables marked †.

## The file

´.env´ is read from the working directory, or from ´--env-file FILE´. [´.env.example´](../.env.example) lists every
variable, and ´lanes init´ writes a file with a fresh mnemonic.

- Each line is ´NAME=value´, with or without ´export´ and quotes. The last line for a name wins.
- ´#´ starts a comment at the start of a line or after a space. Quote a value that has a space before a ´#´.
- ´$´ and ´\´ stand for themselves. Nothing is expanded, and a value that holds ´${´ is refused.
- A relative path is relative to the file, and ´~/´ is the home directory.
- The file is UTF-8, or UTF-16 with a byte order mark as PowerShell writes it, and at most 256 KiB.
`

func settingsPage() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(settingsIntroduction, "´", "`"))
	for _, section := range table(&Settings{}) {
		fmt.Fprintf(&page, "\n## %s\n\n| Variable | Default | Value | Meaning |\n|---|---|---|---|\n", section.title)
		for _, v := range section.variables {
			name := "`" + strings.Join(strings.Fields(v.name+" "+v.alias), "`, `") + "`"
			if v.realOnly {
				name += " †"
			}
			fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", name, cmp.Or(v.initial, v.unset), v.kind.want, v.meaning)
		}
	}
	page.WriteString("\n## Retired\n\nThese variables of the TypeScript implementation have no effect. Setting one gives a warning.\n\n")
	for _, name := range slices.Sorted(maps.Keys(retired)) {
		fmt.Fprintf(&page, "- `%s`: %s.\n", name, retired[name])
	}
	return page.String()
}

func exampleFile() string {
	var file strings.Builder
	file.WriteString("# Copy this to .env and fill in the two blank keys, or run `lanes init`.\n# docs/settings.md has the ranges.\n")
	for _, section := range table(&Settings{}) {
		fmt.Fprintf(&file, "\n## %s\n", section.title)
		for _, v := range section.variables {
			fmt.Fprintf(&file, "\n# %s.\n", withoutMarkdown(v.meaning))
			if v.unset != "" {
				fmt.Fprintf(&file, "# Default: %s.\n", withoutMarkdown(v.unset))
			}
			if v.name != VarPrivateKey && v.name != VarMnemonic {
				file.WriteString("# ")
			}
			fmt.Fprintf(&file, "%s=%s\n", v.name, v.initial)
		}
	}
	return file.String()
}
