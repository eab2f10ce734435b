package e2e

import (
	"encoding/json"
	"fmt"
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

func TestTypesFromTheOpenAPIDocumentFitTheExamples(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	s.user.Write("openapi.json", s.Want(t, 200, "GET /openapi.json", "").Body)

	var program strings.Builder
	declare := func(kind, value string) {
		fmt.Fprintf(&program, "void (%s satisfies %s);\n", strings.TrimSpace(value), kind)
	}
	answer := func(operation string, code int) string {
		return fmt.Sprintf(`operations[%q]["responses"][%d]["content"]["application/json"]`, operation, code)
	}
	const request = `operations["postCalls"]["requestBody"]["content"]["application/json"]`
	program.WriteString(`import type { components, operations } from "./api";` + "\n")
	examples := allMatches(`(?m)^(\{"id":.*\})$`, serveDoc(t, "calls.md")+serveDoc(t, "serve.md")+serveDoc(t, "examples/calls.jsonl"))
	if len(examples) < 8 {
		t.Fatalf("found only these examples: %q", examples)
	}
	for _, example := range append(examples, `{"id":"a","to":"0x","value":1,"deadline":1800000000,"function":"f(uint n)","args":{"n":1}}`) {
		declare(request, example)
	}
	program.WriteString("// @ts-expect-error: the types must be able to refuse a call\n")
	declare(request, `{"id":"a","priority":"soon"}`)
	declare(answer("postCalls", 202), s.Want(t, 202, postCalls, s.hit(0)).Body)
	declare(answer("postCalls", 200), s.Want(t, 200, postAndWait, servertest.Array(0, 2, s.hit)).Body)
	declare(answer("simulateCalls", 200), s.Want(t, 200, "POST /v1/simulate", s.hit(2)).Body)
	declare(answer("listCalls", 200), s.Want(t, 200, "GET /v1/calls", "").Body)
	declare(answer("getStatus", 200), s.Want(t, 200, "GET /v1/status", "").Body)
	declare(`components["schemas"]["Problem"]`, s.Want(t, 400, postCalls, "[{}]").Body)

	modules := rig.Path("lib", "node_modules")
	s.user.StartProgram("node", filepath.Join(modules, "openapi-typescript", "bin", "cli.js"), "openapi.json", "-o", "api.ts").Wait().Want(0)
	s.user.StartProgram("node", filepath.Join(modules, "typescript", "bin", "tsc"), "--strict", "--noEmit", "--lib", "es2020",
		s.user.Write("examples.ts", program.String())).Wait().Want(0)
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
	s := serve(t, rig.Ready(t, rig.Anvil(t)).With(servertest.NewReceiver(t).Settings()...))
	// Between them, a key's pending call and a finished one have every key of a result.
	var result map[string]json.RawMessage
	for _, reply := range []servertest.Reply{s.withKey("game", "send").Want(t, 202, postCalls, s.hit(1)), s.Want(t, 200, postAndWait, s.hit(0))} {
		if err := json.Unmarshal([]byte(reply.Body), &result); err != nil {
			t.Fatal(err)
		}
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
	listed, _, _ = strings.Cut(listed, `"`)
	wantEqual(t, "a call's keys", keys(api.Components.Schemas["Call"].Properties), strings.Join(allMatches(`(\w+)`, listed), " "))
	source, err := os.ReadFile(rig.Path("internal", "server", "problems.go"))
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the codes", strings.Join(allMatches("(?m)^\\| \\d{3} \\| `(\\w+)`", serveDoc(t, "serve.md")), " "),
		strings.Join(allMatches(`Code = "(\w+)"`, string(source)), " "))
	routes := []string{"GET /openapi.json"}
	for path, methods := range api.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(routes)
	wantEqual(t, "the routes", strings.Join(allMatches("(?m)^\\| `([A-Z]+ /[^`]+)`", serveDoc(t, "serve.md")), ", "), strings.Join(routes, ", "))
}
