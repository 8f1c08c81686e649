package snapshot

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Response is the stored outcome of one request.
type Response struct {
	SchemaVersion string `json:"schema_version"`
	// ID is the hash of this record, and what a fact's snapshot_id names.
	ID         string      `json:"-"`
	Method     string      `json:"method"`
	URL        string      `json:"url"`
	Kind       ledger.Kind `json:"kind"`
	CapturedAt time.Time   `json:"captured_at"`
	Status     int         `json:"status,omitzero"`
	Protocol   string      `json:"protocol,omitzero"`
	// Header is as the server sent it, but each Set-Cookie has an empty value.
	Header http.Header `json:"header,omitzero"`
	// Body is the hash of the body after decompression, and Size its length.
	Body       string  `json:"body,omitzero"`
	Size       int64   `json:"size,omitzero"`
	WireSize   int64   `json:"wire_size,omitzero"`
	TTFBMS     float64 `json:"ttfb_ms,omitzero"`
	DurationMS float64 `json:"duration_ms,omitzero"`
	TLS        *TLS    `json:"tls,omitzero"`
	// Variant holds the request's values of the headers by which the URL's answers differ.
	Variant string `json:"variant,omitzero"`
	// LoggedIn is true where a recording shows that the request carried a user's token.
	LoggedIn bool `json:"logged_in,omitzero"`
	// OverBudget is the byte budget of a run for which the body was too large.
	OverBudget int64 `json:"over_budget,omitzero"`
	// Failure is set when no whole response came.
	Failure *Shortfall `json:"failure,omitzero"`
}

// TLS describes the connection that a response came over.
type TLS struct {
	Version  string    `json:"version"`
	Cipher   string    `json:"cipher"`
	Issuer   string    `json:"issuer"`
	NotAfter time.Time `json:"not_after"`
}

// Shortfall says what was not seen and why. It becomes a gap.
type Shortfall struct {
	// Reason is a code; package authz lists those of the gate, and this package the browser's.
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// MediaType is the Content-Type without parameters, in lower case.
func (r *Response) MediaType() string {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// OK reports whether a whole 2xx response came.
func (r *Response) OK() bool { return r.Failure == nil && r.Status/100 == 2 }

// FailedForNow reports whether asking again in a later run may succeed.
func (r *Response) FailedForNow() bool {
	return r.Status >= 500 || r.Failure != nil && authz.Passing(r.Failure.Reason)
}

// MayFitNow reports whether the body was too large for a smaller budget than that of e.
func (r *Response) MayFitNow(e *authz.Evidence) bool {
	u, err := weburl.Absolute(r.URL)
	if r.OverBudget == 0 || err != nil {
		return false
	}
	budget := e.LimitsFor(weburl.Origin(u)).MaxBytes
	return budget == 0 || budget > r.OverBudget
}

// Location is where a redirect leads, as the server wrote it, or "".
func (r *Response) Location() string {
	if r.Status/100 != 3 || r.Status == http.StatusNotModified {
		return ""
	}
	return r.Header.Get("Location")
}

// IsHTML reports whether a browser would show the response as a page.
func (r *Response) IsHTML(body []byte) bool {
	mediaType := r.MediaType()
	if mediaType == "" {
		mediaType, _, _ = mime.ParseMediaType(http.DetectContentType(body))
	}
	return mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// ParseHTML parses a page in the encoding that it or its header declares. It
// fails on elements nested more than 512 deep.
func (r *Response) ParseHTML(body []byte) (*html.Node, error) {
	if len(body) == 0 {
		return html.Parse(bytes.NewReader(nil))
	}
	encoding, name, certain := charset.DetermineEncoding(body, r.Header.Get("Content-Type"))
	root, err := html.Parse(encoding.NewDecoder().Reader(bytes.NewReader(body)))
	if certain || err != nil {
		return root, err
	}
	// The library looks at 1,024 bytes. A browser starts again when its parser meets a later <meta>.
	for n := range root.Descendants() {
		if declared, declaredName := charset.Lookup(declaredCharset(n)); declared != nil {
			if declaredName == name || strings.HasPrefix(declaredName, "utf-16") { // which no tag that was read as ASCII can be in
				break
			}
			return html.Parse(declared.NewDecoder().Reader(bytes.NewReader(body)))
		}
	}
	return root, nil
}

func declaredCharset(n *html.Node) string {
	if !htmltree.Is(n, "meta") {
		return ""
	}
	if htmltree.Keyword(n, "http-equiv") == "content-type" {
		_, params, _ := mime.ParseMediaType(htmltree.Attr(n, "content")) // one that cannot be read declares nothing
		return cmp.Or(htmltree.Attr(n, "charset"), params["charset"])
	}
	return htmltree.Attr(n, "charset")
}
