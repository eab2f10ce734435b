package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// Bears reports whether a request has token as its bearer token.
func Bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && same(given, token)
}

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
