package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 256 << 10

// errDirectory lets Load ignore a Python virtual environment that is called .env.
var errDirectory = errors.New("it is a directory")

// ReadSmallFile is ReadText for a settings, keystore, password or policy file.
func ReadSmallFile(path string) (string, error) { return ReadText(path, maxFileBytes) }

// ReadText reads a file of at most limit bytes as text, honouring a byte order mark. Its errors leave
// out the path, because the user may have set a secret where the path belongs.
func ReadText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return "", errDirectory
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if err != nil {
		return "", withoutPath(err)
	}
	switch {
	case len(text) <= limit:
		return string(text), nil
	case limit < 1<<20:
		return "", fmt.Errorf("it is larger than %d KiB", limit>>10)
	default:
		return "", fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}

// assignment is a variable's last value in the file.
type assignment struct {
	value string
	line  int
}

func readEnvFile(path string) (map[string]assignment, error) {
	text, err := ReadSmallFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings file %s: %w", path, err)
	}
	assignments, err := parseEnvFile(text)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return assignments, nil
}

var (
	// statement matches one assignment without its comment. A quoted value may span lines.
	statement = regexp.MustCompile(`\A[^\S\n]*((?:export[ \t]+)?[A-Za-z_][\w.]*[ \t]*=(?:` +
		`[ \t]*"(?:\\"|[^"])*"|[ \t]*'[^']*'|[ \t]*[^\s"'#][^\n]*?|))(?:[ \t]*|[ \t]+#[^\n]*)(?:\n|\z)`)
	ignorable = regexp.MustCompile(`\A[\t\p{Zs}]*(?:#[^\n]*)?(?:\n|\z)`)

	// godotenv would expand $ in a token and drop \ from a Windows path. So both are swapped for
	// private-use characters while it parses.
	escape   = strings.NewReplacer(`\"`, "\\\"", "$", "\ue000", `\`, "\ue001")
	unescape = strings.NewReplacer("\ue000", "$", "\ue001", `\`)
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// parseEnvFile hands godotenv one statement at a time, so that errors can give a line number.
// godotenv's own errors quote the rest of the file, secrets included, and are dropped.
func parseEnvFile(text string) (map[string]assignment, error) {
	assignments := map[string]assignment{}
	text = newlines.Replace(text)
	for line := 1; text != ""; {
		consumed := ignorable.FindString(text)
		if consumed == "" {
			match := statement.FindStringSubmatch(text)
			if match == nil {
				return nil, syntaxError(line)
			}
			parsed, err := godotenv.Unmarshal(escape.Replace(match[1]))
			if _, unnamed := parsed[""]; unnamed || err != nil {
				return nil, syntaxError(line)
			}
			for name, value := range parsed {
				assignments[name] = assignment{unescape.Replace(value), line}
			}
			consumed = match[0]
		}
		line += strings.Count(consumed, "\n")
		text = text[len(consumed):]
	}
	return assignments, nil
}

func syntaxError(line int) error {
	return fmt.Errorf("line %d is not NAME=value: look for a missing = or quote, or start the line with # to make it a comment", line)
}

// Assignment returns the line of a settings file that gives a variable this value.
func Assignment(name, value string) (string, error) {
	quotes := []string{`'`, `"`}
	if !strings.ContainsAny(value, " #$&;?'\"\\") { // so that a shell can source the file too
		quotes = []string{""}
	}
	for _, quote := range quotes {
		line := name + "=" + quote + value + quote + "\n"
		if parsed, err := parseEnvFile(line); err == nil && len(parsed) == 1 && parsed[name].value == value {
			return line, nil
		}
	}
	return "", fmt.Errorf("the value for %s has characters that a settings file cannot hold", name)
}
