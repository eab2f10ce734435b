package termio

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAShellReadsWordsBackUnchanged(t *testing.T) {
	words := []string{"pay.csv", "", "May's $pay `id` *.csv", "~", "a=b", "#", "März", "a\nb\\'!\x1b[2J7", "\xff\u202e"}
	script := `printf '%s\0'`
	for _, word := range words {
		script += " " + ShellWord(word)
	}
	if Clean(script) != script {
		t.Errorf("%q is not safe to print", script)
	}
	out, err := exec.Command("bash", "-c", script).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("%s gives %q, %v", script, got, err)
	}
}
