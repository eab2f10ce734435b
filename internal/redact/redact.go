// Package redact keeps the credentials in a URL out of logs and errors.
package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

const (
	maxMessageRunes = 400
	// Parts of a path or query shorter than this, such as "v2", are not keys, and hiding them would garble messages.
	minSecretLength = 4
)

// Redactor hides a URL's user, password, path and query wherever a server or a library echoes them.
type Redactor struct{ *strings.Replacer }

// New returns the Redactor of a URL. It also hides any other secrets that are sent there.
func New(u *url.URL, others ...string) Redactor {
	parts := strings.Split(u.Path+"/"+u.EscapedPath(), "/")
	parts = append(parts, strings.FieldsFunc(u.RawQuery, func(r rune) bool { return r == '&' || r == '=' })...)
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	parts = append(parts, u.RequestURI(), u.User.Username(), u.Fragment, u.EscapedFragment())
	parts = slices.DeleteFunc(append(parts, others...), func(part string) bool { return len(part) < minSecretLength })
	if u.User != nil {
		password, _ := u.User.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(u.User.Username() + ":" + password))
		parts = append(parts, u.User.String(), password, url.QueryEscape(password), basic)
	}
	// Longest first, so that one secret inside another leaves no remainder.
	slices.SortFunc(parts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, part := range parts {
		if part != "" {
			pairs = append(pairs, part, "***")
		}
	}
	return Redactor{strings.NewReplacer(pairs...)}
}

// Message redacts a server's text, and makes it fit for one line of a terminal or a log.
func (r Redactor) Message(text string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(r.Replace(text), func(c rune) bool {
		return c == ' ' || !unicode.IsPrint(c)
	}), " "))
	if len(runes) > maxMessageRunes {
		return string(runes[:maxMessageRunes]) + "..."
	}
	return string(runes)
}
