// Package har writes a visit as an HTTP Archive (HAR 1.2), which browsers'
// developer tools open.
package har

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// File is the archive's name in an output folder.
const File = "network.har"

// Archive is the whole file. Keys of our own start with an underscore, as the format asks.
type Archive struct {
	Log struct {
		Version       string `json:"version"`
		SchemaVersion string `json:"_schema_version"`
		Creator       struct {
			Name    string `json:"name"`
			Version string `json:"version"`
		} `json:"creator"`
		Comment string  `json:"comment"`
		Pages   []Page  `json:"pages,omitzero"`
		Entries []Entry `json:"entries"`
	} `json:"log"`
}

// Entry is a request that was sent, or one that was refused, with status 0.
type Entry struct {
	PageRef      string   `json:"pageref,omitzero"`
	Started      string   `json:"startedDateTime"`
	Time         float64  `json:"time"`
	ResourceType string   `json:"_resourceType"`
	Request      Request  `json:"request"`
	Response     Response `json:"response"`
	Cache        struct{} `json:"cache"`
	Timings      struct {
		Send    float64 `json:"send"`
		Wait    float64 `json:"wait"`
		Receive float64 `json:"receive"`
	} `json:"timings"`
}

// Message is what a request and a response share. A size of -1 is unknown.
type Message struct {
	HTTPVersion string `json:"httpVersion"`
	Cookies     []Pair `json:"cookies"`
	Headers     []Pair `json:"headers"`
	HeadersSize int    `json:"headersSize"`
	BodySize    int64  `json:"bodySize"`
}

// Request has no headers: they are not stored.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Query  []Pair `json:"queryString"`
	Message
}

// Response names its body's file in place of holding it.
type Response struct {
	Status     int    `json:"status"`
	StatusText string `json:"statusText"`
	Message
	Content struct {
		Size     int64  `json:"size"`
		MimeType string `json:"mimeType"`
		File     string `json:"_file,omitzero"`
	} `json:"content"`
	RedirectURL  string `json:"redirectURL"`
	TransferSize int64  `json:"_transferSize"`
	Error        string `json:"_error,omitzero"`
}

// Pair is a header or a query parameter.
type Pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Build turns a ledger into an archive. All text from the site passes through mask.
func Build(lines []ledger.Line, store *snapshot.Store, comment string, mask func(string) string) *Archive {
	a := &Archive{}
	a.Log.Version, a.Log.SchemaVersion, a.Log.Comment = "1.2", jsonfile.SchemaVersion, comment
	a.Log.Creator.Name, a.Log.Creator.Version = version.Product, version.Number
	pages := newPages(lines, store, mask)
	a.Log.Pages = pages.all
	waiting := map[string]int{}
	for i, line := range lines {
		key := line.Method + " " + line.URL
		switch line.Event {
		case ledger.Request:
			waiting[key] = len(a.Log.Entries)
			a.Log.Entries = append(a.Log.Entries, start(line, pages.of(i, line), mask, "no response was recorded"))
		case ledger.Refused:
			a.Log.Entries = append(a.Log.Entries, start(line, pages.of(i, line), mask, "not sent: "+line.Reason))
		case ledger.Response:
			if i, ok := waiting[key]; ok {
				a.Log.Entries[i].finish(line, store, mask)
				delete(waiting, key)
			}
		}
	}
	return a
}

var resourceTypes = map[ledger.Kind]string{
	ledger.KindDocument: "document", ledger.KindFrame: "document", ledger.KindStylesheet: "stylesheet", ledger.KindScript: "script",
	ledger.KindData: "fetch", ledger.KindFont: "font", ledger.KindImage: "image", ledger.KindMedia: "media", ledger.KindBeacon: "ping",
}

func start(line ledger.Line, page string, mask func(string) string, problem string) Entry {
	unknown := Message{HeadersSize: -1, BodySize: -1}
	e := Entry{
		PageRef:      page,
		Started:      timestamp(line.At),
		ResourceType: cmp.Or(resourceTypes[line.Kind], "other"),
		Request:      Request{Method: line.Method, URL: mask(line.URL), Message: unknown},
		Response:     Response{Message: unknown, Error: problem},
	}
	e.Response.Content.MimeType = "x-unknown"
	if _, query, ok := strings.Cut(e.Request.URL, "?"); ok {
		values, _ := url.ParseQuery(query) // it keeps the pairs that it can read
		e.Request.Query = pairs(values, mask)
	}
	return e
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

func (e *Entry) finish(line ledger.Line, store *snapshot.Store, mask func(string) string) {
	r := &e.Response
	r.Status, r.StatusText, r.Error = line.Status, http.StatusText(line.Status), line.Reason
	r.BodySize, r.TransferSize = line.Bytes, line.Bytes
	stored, err := store.Response(line.SnapshotID)
	if err != nil {
		return // not every response is stored; the ledger's figures stand
	}
	e.Request.HTTPVersion, r.HTTPVersion = stored.Protocol, stored.Protocol
	r.Headers, r.RedirectURL = pairs(stored.Header, mask), mask(stored.Location())
	r.Content.Size, r.Content.MimeType = stored.Size, cmp.Or(stored.Header.Get("Content-Type"), r.Content.MimeType)
	if stored.Body != "" {
		r.Content.File = snapshot.Path(stored.Body)
	}
	e.Timings.Wait, e.Timings.Receive = stored.TTFBMS, max(stored.DurationMS-stored.TTFBMS, 0)
	e.Time = e.Timings.Wait + e.Timings.Receive
}

func pairs(values map[string][]string, mask func(string) string) []Pair {
	var all []Pair
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			all = append(all, Pair{name, mask(value)})
		}
	}
	return all
}
