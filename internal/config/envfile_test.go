package config

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFileAsPeopleSaveIt(t *testing.T) {
	const url = "https://u:pa$SWORD@a.example/v2/$KEY?a=b&c=d"
	const clean = "# the node\nSEI_RPC_URL=" + url + "\nTRADER_PRIVATE_KEY=0x" + testKey + "\nRELAYER_MNEMONIC=" + testMnemonic + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	around := func(before, after string) string {
		return strings.NewReplacer("URL=", "URL"+before, "KEY=", "KEY"+before, "MNEMONIC=", "MNEMONIC"+before, "\n", after+"\n").Replace(clean)
	}
	for name, file := range map[string]string{
		"clean":                  clean,
		"byte order mark":        "\ufeff" + clean,
		"CRLF":                   strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                     strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":             utf16,
		"no last newline":        strings.TrimSpace(clean),
		"export":                 strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\nexport "),
		"double quotes":          around(`="`, `"`),
		"single quotes":          around(`='`, `' # it's here`),
		"spaces":                 around(" = ", " \t"),
		"comments":               around("=", " # one # two"),
		"key without 0x":         strings.Replace(clean, "0x"+testKey, strings.ToUpper(testKey), 1),
		"wrapped mnemonic":       strings.Replace(clean, testMnemonic, "\"Test  "+strings.Replace(testMnemonic[5:], " ", "\n", 1)+"\"", 1),
		"blank with comment":     clean + "VENUE=   # from lanes deploy\n",
		"other programs' values": "PEM=\"a\nSEI_CHAIN_ID=x\n\"\nJSON=\"{\\\"a\\\":1}\"\nREF=${PEM}\n" + clean,
	} {
		t.Run(name, func(t *testing.T) {
			s := mustLoad(t, file, nil, Sources{})
			equal(t, "URL", s.RPCURL.Reveal(), url)
			equal(t, "account", s.Trader.Key.Address().Hex(), testAddress)
			equal(t, "mnemonic", s.Relayers.Mnemonic.Reveal(), testMnemonic)
		})
	}
}

func TestBackslashesAreLiteral(t *testing.T) {
	for text, want := range map[string]string{
		`A="C:\new\keys.json"`: `C:\new\keys.json`,
		`A=C:\new\`:            `C:\new\`,
		`A='C:\new\'`:          `C:\new\`,
	} {
		parsed, err := parseEnvFile(text)
		if err != nil || parsed["A"].value != want {
			t.Errorf("%s gave %q, %v", text, parsed["A"].value, err)
		}
	}
}

func TestSyntaxErrorsGiveOnlyTheLine(t *testing.T) {
	for _, bad := range []string{testKey, "junk junk", `B="junk`, `B='a' junk`, "set B=junk", "export =junk", "$env:B='junk'", "B\x00=\x00junk"} {
		_, err := parseEnvFile("A='1\n2'\n" + bad + "\nC=junk\n")
		if err == nil || err.Error() != syntaxError(3).Error() {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}

func TestAssignment(t *testing.T) {
	for value, want := range map[string]string{
		"": "A=\n", "a.json": "A=a.json\n", "two words": "A='two words'\n", "it's $5": "A=\"it's $5\"\n", "a\nB=1": "",
	} {
		if got, _ := Assignment("A", value); got != want {
			t.Errorf("%q is written %q, want %q", value, got, want)
		}
	}
}

func FuzzParseEnvFile(f *testing.F) {
	for _, seed := range []string{"A=1\n# c\nexport B='x y' # d", "A=\"a\\\"\nb\"\r\nC=$D", "A= #"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, _ := parseEnvFile(text)
		lines := strings.Split(newlines.Replace(text), "\n")
		for name, found := range parsed {
			if name == "" || !strings.Contains(lines[found.line-1], name) {
				t.Fatalf("%q is not on line %d", name, found.line)
			}
		}
	})
}
