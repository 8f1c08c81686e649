// Package statichost serves a folder on loopback, as a plain static host would.
package statichost

import (
	"io/fs"
	"mime"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Host is a running server.
type Host struct {
	// URL is the origin, with the folder's place on it as the path.
	URL    *url.URL
	root   *os.Root
	files  fs.FS
	server *http.Server
}

// Serve serves dir on a port that the system chooses. entry is the path of one of the site's
// pages. It says where the folder belongs: under /docs/, if /docs/a.html is the folder's a.html.
func Serve(dir, entry string) (*Host, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		_ = root.Close() // it was only read
		return nil, err
	}
	h := &Host{root: root, files: root.FS()}
	h.URL = &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: h.baseOf(entry)}
	h.server = &http.Server{Handler: h, ReadHeaderTimeout: time.Minute}
	go func() { _ = h.server.Serve(listener) }() // it returns when the host is closed
	return h, nil
}

// Close stops the server.
func (h *Host) Close() {
	_ = h.server.Close() // nothing is written, so nothing can be lost
	_ = h.root.Close()
}

// baseOf is the shortest start of entry without which the folder has that page, or else the root.
func (h *Host) baseOf(entry string) string {
	for end, letter := range entry {
		if letter != '/' {
			continue
		}
		if page := h.find(entry[end:]); page != "" && h.standsAtRoot(page) {
			break
		} else if page != "" {
			return entry[:end+1]
		}
	}
	return "/"
}

var rootedFile = regexp.MustCompile(`(?:src|href)="(/[^/"][^"?]*\.(?:js|css))["?]`)

// standsAtRoot reports whether a page asks for a script or a style sheet by the path that it has in the folder.
// A project with placeholders does so, and has left the first step out of its pages' paths.
func (h *Host) standsAtRoot(page string) bool {
	text, _ := fs.ReadFile(h.files, page) // one that cannot be read asks for nothing
	found := rootedFile.FindSubmatch(text)
	return found != nil && h.find(string(found[1])) != ""
}

// find returns the file that answers a path: itself, NAME.html, or a folder's index.html.
func (h *Host) find(address string) string {
	name := strings.TrimPrefix(path.Clean("/"+address), "/")
	isHidden := func(segment string) bool { return strings.HasPrefix(segment, ".") && segment != ".well-known" }
	if slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return ""
	}
	candidates := []string{name, name + ".html", path.Join(name, index)}
	if strings.HasSuffix(address, "/") {
		candidates = candidates[2:]
	}
	for _, candidate := range candidates {
		if info, err := fs.Stat(h.files, candidate); err == nil && info.Mode().IsRegular() {
			return candidate
		}
	}
	return ""
}

const index = "index.html"

func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	address, inside := strings.CutPrefix(r.URL.Path, strings.TrimSuffix(h.URL.Path, "/"))
	name := ""
	if inside && (address == "" || address[0] == '/') {
		name = h.find(address)
	}
	isFolder := name == path.Join(strings.TrimPrefix(address, "/"), index)
	switch {
	case name == "":
		h.send(w, "404.html", http.StatusNotFound)
	case isFolder && !strings.HasSuffix(address, "/"):
		http.Redirect(w, r, (&url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusMovedPermanently)
	default:
		h.send(w, name, http.StatusOK)
	}
}

func (h *Host) send(w http.ResponseWriter, name string, status int) {
	data, err := fs.ReadFile(h.files, name)
	if err != nil {
		http.Error(w, http.StatusText(http.StatusNotFound), http.StatusNotFound)
		return
	}
	// No charset is named, so that a page in Shift_JIS may declare its own.
	if mediaType, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";"); mediaType != "" {
		w.Header().Set("Content-Type", mediaType)
	}
	w.WriteHeader(status)
	_, _ = w.Write(data) // the browser may have gone
}
