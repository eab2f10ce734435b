// Package layout holds the rules for which package may depend on which.
package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module   = "github.com/sei-lanes/lanes/"
	internal = module + "internal/"
)

// list returns the lines that go list prints for a template. It leaves tests out.
func list(t *testing.T, template string, packages ...string) []string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", template}, packages...)...).Output()
	if err != nil {
		t.Fatalf("go list %s: %v", packages, err)
	}
	return slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool { return line == "" })
}

func TestImportsPointOneWay(t *testing.T) {
	const direct, transitive = `{{join .Imports "\n"}}`, `{{join .Deps "\n"}}`
	for _, rule := range []struct {
		from, through string
		never         []string // each with the packages under it
	}{
		{"server", direct, []string{internal + "job", internal + "bundler", internal + "journal"}},
		{"wallet", direct, []string{internal + "server", internal + "bundler", internal + "journal", internal + "signer"}},
		{"webhook", direct, []string{internal + "job", internal + "bundler", internal + "journal", internal + "server"}},
		{"service", direct, []string{internal + "config"}},
		{"service", transitive, []string{
			"github.com/aws", "github.com/jackc", "github.com/danielgtaylor/huma", "github.com/prometheus/client_golang",
			internal + "devnet", internal + "server", internal + "cli",
		}},
		{"service", direct, []string{"go.opentelemetry.io", "net/http"}},
		{"remote", transitive, []string{internal + "job", internal + "service"}},
		{"job", transitive, []string{internal + "service"}},
		{"recovery", direct, []string{internal + "account", internal + "signer"}},
		{"verify", direct, []string{internal + "account", internal + "signer", internal + "bundler", internal + "recovery"}},
		{"history", direct, []string{internal + "signer", internal + "config"}},
		{"scan", transitive, []string{internal + "journal"}},
		{"admission", direct, []string{"context", "io", "net", "os", "sync", internal + "bundler", internal + "chain", internal + "clock"}},
	} {
		for _, imported := range list(t, rule.through, internal+rule.from) {
			if slices.ContainsFunc(rule.never, func(path string) bool { return strings.HasPrefix(imported+"/", path+"/") }) {
				t.Errorf("%s depends on %s", rule.from, imported)
			}
		}
	}
}

func TestOnlyTheServiceOpensAnEngine(t *testing.T) {
	var callers []string
	for _, path := range list(t, `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, module+"...") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		bundler := importName(file, internal+"bundler")
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Open" {
				if owner, ok := selector.X.(*ast.Ident); ok && owner.Name == bundler {
					callers = append(callers, filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path))
				}
			}
		}
	}
	if !slices.Equal(callers, []string{"service/engine.go"}) {
		t.Errorf("bundler.Open is used in %q, want once in service/engine.go", callers)
	}
}

// importName is the name by which a file refers to a package, or empty if it does not import it.
func importName(file *ast.File, path string) string {
	for _, spec := range file.Imports {
		switch {
		case spec.Path.Value != strconv.Quote(path):
		case spec.Name != nil:
			return spec.Name.Name
		default:
			return filepath.Base(path)
		}
	}
	return ""
}
