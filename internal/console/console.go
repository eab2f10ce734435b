// Package console holds the web console: static files that are a client of the service's API like any other.
package console

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

// Path is where the page is. Its files are under it.
const Path = "/console"

// securityPolicy lets the page load and ask nothing but its own origin, and turn no string into markup or code.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

//go:embed assets
var assets embed.FS

// mediaTypes does not depend on the machine's own table, since a browser runs no module of the wrong type.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// fileAt names the file that a URL's path stands for, if there is one.
func fileAt(urlPath string) (name string, found bool) {
	if urlPath == Path || urlPath == Path+"/" {
		return "assets/index.html", true
	}
	name, under := strings.CutPrefix(urlPath, Path+"/")
	if !under || path.Ext(name) == ".html" {
		return "", false
	}
	_, err := fs.Stat(assets, "assets/"+name)
	return "assets/" + name, err == nil
}

// Has reports whether a request is for the page or one of its files. They hold no secret, so they need no key.
func Has(r *http.Request) bool {
	_, found := fileAt(r.URL.Path)
	return found && (r.Method == http.MethodGet || r.Method == http.MethodHead)
}

// Serve answers a request for which Has is true.
func Serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	if r.URL.Path == Path+"/" {
		// Like the page's own links this is relative, so that a proxy may serve the whole under a prefix.
		header.Set("Location", ".."+Path)
		w.WriteHeader(http.StatusFound)
		return
	}
	name, _ := fileAt(r.URL.Path)
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Content-Security-Policy", securityPolicy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	http.ServeFileFS(w, r, assets, name)
}
