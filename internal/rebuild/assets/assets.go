// Package assets takes a site's pictures and fonts out of the snapshots, for a project's public folder.
package assets

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Shelf holds the files that have been taken. A nil Shelf takes none, as placeholder content needs.
type Shelf struct {
	// Files are by their path under public/.
	Files map[string][]byte

	store *snapshot.Store
	paths map[string]string // by the hash of the bytes
	taken map[string]bool
	// requests gives each render's stored answers by URL.
	requests map[*snapshot.Render]map[string]string
	shot     screenshot
}

// New returns an empty Shelf.
func New(store *snapshot.Store) *Shelf {
	return &Shelf{Files: map[string][]byte{}, store: store, paths: map[string]string{}, taken: map[string]bool{}, requests: map[*snapshot.Render]map[string]string{}}
}

// extensions are the kinds of file that are taken, by what their bytes are.
var extensions = map[string]string{
	"image/png": "images/*.png", "image/jpeg": "images/*.jpg", "image/gif": "images/*.gif", "image/webp": "images/*.webp", "image/avif": "images/*.avif",
	"image/x-icon": "images/*.ico", "image/bmp": "images/*.bmp", svgType: "images/*.svg",
	"font/woff2": "fonts/*.woff2", "font/woff": "fonts/*.woff", "font/ttf": "fonts/*.ttf", "font/otf": "fonts/*.otf",
}

const svgType = "image/svg+xml"

// Copy returns the project's address for a file that a page loaded or embedded, or "" if there is none.
func (s *Shelf) Copy(render *snapshot.Render, address string) string {
	if s == nil {
		return ""
	}
	data, declared := s.read(render, address)
	kind := http.DetectContentType(data)
	if extensions[kind] == "" && (declared == svgType || declared == "image/avif") {
		kind = declared
	}
	if kind == svgType {
		data = withoutScripts(data)
	}
	if extensions[kind] == "" || len(data) == 0 {
		return ""
	}
	var name, folder string
	if u, err := url.Parse(address); err == nil && u.Scheme != "data" {
		name, folder = strings.TrimSuffix(path.Base(u.Path), path.Ext(u.Path)), path.Base(path.Dir(u.Path))
	}
	return s.put(kind, data, cmp.Or(tree.Words(name, 4), tree.Words(folder, 2)), tree.Words(folder, 2))
}

func (s *Shelf) put(kind string, data []byte, noun string, hints ...string) string {
	hash := snapshot.Hash(data)
	if s.paths[hash] == "" {
		spell := func(words string) string {
			return strings.Replace(extensions[kind], "*", strings.Join(strings.Fields(words), "-"), 1)
		}
		letters := strings.Map(func(r rune) rune { return 'a' + r%26 }, hash[:6]) // tells apart files that are only numbered
		noun = cmp.Or(noun, "picture")
		isFree := func(hint string) bool { return !s.taken[spell(tree.Words(hint+" "+noun, 8))] }
		if !isFree("") && !slices.ContainsFunc(hints, isFree) {
			noun, hints = noun+" "+letters, nil
		}
		name := tree.Unique(s.taken, spell, noun, hints...)
		s.paths[hash], s.Files[name] = "/"+name, data
	}
	return s.paths[hash]
}

// read returns a file's bytes and the type that it was served as.
func (s *Shelf) read(render *snapshot.Render, address string) (data []byte, mediaType string) {
	if rest, embedded := strings.CutPrefix(address, "data:"); embedded {
		return decodeData(rest)
	}
	if s.requests[render] == nil {
		s.requests[render] = map[string]string{}
		for _, a := range render.Requests {
			s.requests[render][a.URL] = a.SnapshotID
		}
	}
	const maxRedirects = 5
	for range maxRedirects {
		address, _, _ = strings.Cut(address, "#")
		response, err := s.store.Response(cmp.Or(s.requests[render][address], s.requests[render][strings.TrimSuffix(address, "?")]))
		if err != nil {
			response, err = s.store.Get(address) // another page may have loaded it
		}
		if err != nil || response == nil {
			break
		}
		if response.OK() {
			data, _ = s.store.Body(response.Body) // one that is damaged counts as missing
			return data, response.MediaType()
		}
		from, _ := url.Parse(response.URL)
		next, err := cmp.Or(from, &url.URL{}).Parse(response.Location())
		if err != nil || response.Location() == "" {
			break
		}
		address = next.String()
	}
	return nil, ""
}

func decodeData(rest string) ([]byte, string) {
	head, body, _ := strings.Cut(rest, ",")
	mediaType, _, _ := strings.Cut(head, ";")
	// A browser leaves alone a % that begins no escape, as in width='100%'.
	body = escapes.ReplaceAllStringFunc(body, func(escape string) string {
		plain, _ := url.PathUnescape(escape)
		return plain
	})
	if !strings.HasSuffix(head, ";base64") {
		return []byte(body), mediaType
	}
	data, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(body), ""), "=")) // what cannot be decoded is no picture
	return data, mediaType
}
