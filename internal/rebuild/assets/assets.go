// Package assets takes a site's pictures, fonts and linked files out of the snapshots, for a project's public folder.
package assets

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Shelf holds the files that have been taken.
type Shelf struct {
	// Files are by their address in the project.
	Files map[string][]byte

	store  *snapshot.Store
	origin string
	// requests gives the stored answers by URL, copied their addresses in the project, and taken those in lower case.
	requests, copied map[string]string
	taken            map[string]bool
	shot             screenshot
}

// New returns an empty Shelf for the site at an origin.
func New(store *snapshot.Store, origin string, renders []*snapshot.Render) *Shelf {
	s := &Shelf{Files: map[string][]byte{}, store: store, origin: origin, requests: map[string]string{}, copied: map[string]string{}, taken: map[string]bool{}}
	for _, render := range renders {
		for _, a := range render.Requests {
			s.requests[a.URL] = cmp.Or(a.SnapshotID, s.requests[a.URL])
		}
	}
	return s
}

// extensions gives the usual endings of each kind of picture and font.
var extensions = map[string][]string{
	"image/png": {".png"}, "image/jpeg": {".jpg", ".jpeg"}, "image/gif": {".gif"}, "image/webp": {".webp"}, "image/avif": {".avif"}, "image/x-icon": {".ico"}, "image/bmp": {".bmp"},
	svgType: {".svg"}, "font/woff2": {".woff2"}, "font/woff": {".woff"}, "font/ttf": {".ttf"}, "font/otf": {".otf"},
}

const svgType = "image/svg+xml"

// Copy returns the project's address for a stored file, or "" if there is none. A file of the site keeps its path.
func (s *Shelf) Copy(address string) string {
	fragment := ""
	if !strings.HasPrefix(address, "data:") {
		address, fragment, _ = strings.Cut(address, "#")
	}
	if _, tried := s.copied[address]; !tried {
		s.copied[address] = s.copy(address)
	}
	if s.copied[address] == "" || fragment == "" || fragment == "iefix" {
		return s.copied[address]
	}
	return s.copied[address] + "#" + fragment
}

// Has reports whether a file is stored.
func (s *Shelf) Has(address string) bool {
	data, _ := s.read(address)
	return len(data) > 0
}

func (s *Shelf) copy(address string) string {
	data, declared := s.read(address)
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	if extensions[kind] == nil && (declared == svgType || declared == "image/avif") {
		kind = declared
	}
	u, err := url.Parse(address)
	if strings.HasPrefix(address, "data:") {
		u, err = &url.URL{Path: "/images/picture"}, nil
	}
	// A page, or a file that a browser would run as one, is no asset.
	runs := kind == "text/html" || (err == nil && slices.Contains([]string{".xml", ".xhtml", ".svg"}, strings.ToLower(path.Ext(u.Path))) && kind != svgType && mentionsScript.Match(data))
	if kind == svgType {
		data = withoutScripts(data)
	}
	if err != nil || len(data) == 0 || runs || (extensions[kind] == nil && !weburl.IsFile(u)) {
		return ""
	}
	name := u.Path
	if inner := u.Query().Get("url"); inner != "" { // a service that resizes pictures
		name = "/images/" + path.Base(inner)
	} else if u.Host != "" && weburl.Origin(u) != s.origin {
		folder := "/images/"
		if strings.HasPrefix(kind, "font/") {
			folder = "/fonts/"
		}
		name = folder + path.Base(name)
	}
	if ends := extensions[kind]; ends != nil && !slices.Contains(ends, strings.ToLower(path.Ext(name))) && (kind == svgType || !weburl.IsFile(&url.URL{Path: name})) {
		name += ends[0]
	}
	return s.Put(name, data)
}

var (
	mentionsScript = regexp.MustCompile(`(?i)<([\w-]+:)?script|\son\w+\s*=|javascript:`)
	unsafeInPath   = regexp.MustCompile(`[\x00-\x1f\x7f<>:"\\|?*#%]|^\.+|[. ]+$`)
	deviceName     = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// IsDeviceName reports whether Windows refuses a name for a file.
func IsDeviceName(name string) bool { return deviceName.MatchString(name) }

// SafePath makes a path one that every system can store, and that leads nowhere but down.
func SafePath(name string) string {
	name = strings.Replace(name, "/_next/", "/next/", 1) // Next.js keeps that folder for itself
	const longest = 120                                  // bytes of one step
	var steps []string
	for step := range strings.SplitSeq(name, "/") {
		if step = unsafeInPath.ReplaceAllString(strings.ToValidUTF8(step, "-"), "-"); len(step) > longest {
			step = strings.ToValidUTF8(step[len(step)-longest:], "")
		}
		if IsDeviceName(step) {
			step = "_" + step
		}
		if step != "" {
			steps = append(steps, step)
		}
	}
	return "/" + strings.Join(steps, "/")
}

// Put stores a file under a name, or beside it if another has that one, and returns its address.
func (s *Shelf) Put(name string, data []byte) string {
	if name = SafePath(name); s.taken[strings.ToLower(name)] && !slices.Equal(s.Files[name], data) {
		name = strings.TrimSuffix(name, path.Ext(name)) + "-" + snapshot.Hash(data)[:6] + path.Ext(name)
	}
	s.Files[name], s.taken[strings.ToLower(name)] = data, true
	return strings.NewReplacer(" ", "%20", ",", "%2C").Replace(name)
}

// read returns a file's bytes and the type that it was served as.
func (s *Shelf) read(address string) (data []byte, mediaType string) {
	if rest, embedded := strings.CutPrefix(address, "data:"); embedded {
		return decodeData(rest)
	}
	const maxRedirects = 5
	for range maxRedirects {
		address, _, _ = strings.Cut(address, "#")
		response, err := s.store.Response(cmp.Or(s.requests[address], s.requests[strings.TrimSuffix(address, "?")]))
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
