package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestServeDevPrintsACurlLineThatWorks(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t).With("LANES_API_TOKEN=" + servertest.Token)
	service := user.Start("serve", "--dev", "--listen", "127.0.0.1:0")
	user.StartProgram("sh", "-c", service.Await(`(?m)^(curl .*)\n`)).Wait().Want(0, `"status":"succeeded"`)
	service.Signal(os.Interrupt)
	if output := service.Wait().Want(0).String(); strings.Contains(output, servertest.Token) {
		t.Fatalf("the configured token is in %s", output)
	}
}

func TestServeClientsInTheDocsPayOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	built, clients := t.TempDir(), rig.Path("docs", "clients")
	for _, build := range [][]string{
		{"go", "build", "-buildvcs=false", "-o", filepath.Join(built, "client"), "./go"},
		{"node", rig.Path("lib", "node_modules", "typescript", "bin", "tsc"), "--strict", "--skipLibCheck", "--module", "node20",
			"--typeRoots", rig.Path("lib", "node_modules", "@types"), "--types", "node", "--outDir", built, "client.mts"},
	} {
		cmd := exec.Command(build[0], build[1:]...)
		cmd.Dir = clients
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", build, err, output)
		}
	}

	user := s.user.With("LANES_URL="+s.URL, "LANES_API_TOKEN="+servertest.Token)
	for i, client := range [][]string{
		{"sh", filepath.Join(clients, "curl.sh")}, {filepath.Join(built, "client")}, {"node", filepath.Join(built, "client.mjs")},
	} {
		run := func(recipient int) rig.Result {
			return user.StartProgram(client[0], append(slices.Clone(client[1:]), filepath.Base(client[0]), payee(recipient).Hex())...).Wait()
		}
		run(i).Want(0, "succeeded")
		run(i).Want(0, "succeeded")
		wantEqual(t, client[0]+" paid", s.node.Balance(t, payee(i)).Int64(), 1e16)
		if conflict := run(9); conflict.Code == 0 || !strings.Contains(conflict.String(), "409") {
			t.Errorf("want a failure, but %s", conflict)
		}
	}
}

func serveDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(rig.Path("docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func allMatches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestServeIsAsItsDocsSay(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	var result map[string]json.RawMessage
	if err := json.Unmarshal([]byte(s.Want(t, 200, postAndWait, s.hit(0)).Body), &result); err != nil {
		t.Fatal(err)
	}

	page, rules, runbook := s.Want(t, 200, "GET /metrics", "").Body, serveDoc(t, "alerts.yml"), serveDoc(t, "runbook.md")
	exported := allMatches(`(?m)^# TYPE (lanes_\w+)`, page)
	wantEqual(t, "the runbook's metrics", strings.Join(allMatches(`\b(lanes_\w+)`, runbook), " "), strings.Join(exported, " "))
	for _, name := range allMatches(`\b(lanes_\w+)`, rules) {
		if !slices.Contains(exported, name) {
			t.Errorf("the rules name %s, which is not exported", name)
		}
	}
	wantEqual(t, "the runbook's entries", strings.Join(allMatches(`(?m)^### (Lanes\w+)`, runbook), " "), strings.Join(allMatches(`alert: (\w+)`, rules), " "))

	type schema struct{ Properties map[string]json.RawMessage }
	var api struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]schema }
	}
	if err := json.Unmarshal([]byte(s.Want(t, 200, "GET /openapi.json", "").Body), &api); err != nil {
		t.Fatal(err)
	}
	keys := func(object map[string]json.RawMessage) string {
		return strings.Join(slices.Sorted(maps.Keys(object)), " ")
	}
	wantEqual(t, "a result's keys", keys(api.Components.Schemas["Result"].Properties), keys(result))
	_, listed, _ := strings.Cut(s.refuses(400, postCalls, `{"x":1}`, "the keys are").Body, "the keys are")
	wantEqual(t, "a call's keys", keys(api.Components.Schemas["Call"].Properties), strings.Join(allMatches(`(\w+)`, listed), " "))
	routes := []string{"GET /openapi.json"}
	for path, methods := range api.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(routes)
	wantEqual(t, "the routes", strings.Join(allMatches("(?m)^\\| `([A-Z]+ /[^`]+)`", serveDoc(t, "serve.md")), ", "), strings.Join(routes, ", "))
}
