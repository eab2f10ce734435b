// Package docs checks the repository's Markdown pages.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fence      = regexp.MustCompile("(?ms)^```.*?^```$")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	tableRow   = regexp.MustCompile(`(?m)^\|.*\|$`)
	notInSlugs = regexp.MustCompile(`[^\pL\pN _-]`)
)

// prose is a page without its code blocks, where # starts a comment.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return fence.ReplaceAllString(string(text), "")
}

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, page string) (slugs []string) {
	t.Helper()
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlugs.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return slugs
}

func TestRelativeLinksResolve(t *testing.T) {
	t.Chdir("../..")
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, _ := filepath.Glob(pattern) // fails only on a bad pattern
		pages = append(pages, found...)
	}
	checked := 0
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, match[1])
			}
		}
	}
	if checked == 0 {
		t.Error("found no links")
	}
}

func TestReadmeTableLinksEveryPage(t *testing.T) {
	t.Chdir("../..")
	table := strings.Join(tableRow.FindAllString(prose(t, "README.md"), -1), "\n")
	pages, _ := filepath.Glob("docs/*.md") // fails only on a bad pattern
	if len(pages) == 0 {
		t.Fatal("found no pages")
	}
	for _, page := range pages {
		if !strings.Contains(table, "]("+page+")") {
			t.Errorf("the README's table of pages does not link to %s", page)
		}
	}
}
