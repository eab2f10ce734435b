package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// BearerToken is empty if the request has none.
func BearerToken(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}

// Bears reports whether a request has token as its bearer token.
func Bears(r *http.Request, token string) bool { return same(BearerToken(r), token) }

// HasPassword reports whether a request has token as the password of its URL.
func HasPassword(r *http.Request, token string) bool {
	_, given, ok := r.BasicAuth()
	return ok && same(given, token)
}

// same compares digests, so that its timing reveals nothing, not even the token's length.
func same(given, token string) bool {
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// IsLoopback reports whether a host, with or without a port, names only this machine.
func IsLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
