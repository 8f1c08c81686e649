package recording

import (
	"cmp"
	"encoding/base64"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// entry is what is used of an entry of HAR 1.2. Keys that begin with _ are one writer's own.
type entry struct {
	Page    string  `json:"pageref"`
	Started string  `json:"startedDateTime"`
	Time    float64 `json:"time"`
	// Type is Chrome's and Playwright's, and Frame Playwright's.
	Type    string `json:"_resourceType"`
	Frame   string `json:"_frameref"`
	Request struct {
		Method   string  `json:"method"`
		URL      string  `json:"url"`
		Headers  []field `json:"headers"`
		Cookies  []field `json:"cookies"`
		PostData struct {
			content
			Params []field `json:"params"`
		} `json:"postData"`
	} `json:"request"`
	Response struct {
		Status       int     `json:"status"`
		Version      string  `json:"httpVersion"`
		Headers      []field `json:"headers"`
		Cookies      []field `json:"cookies"`
		Content      content `json:"content"`
		RedirectURL  string  `json:"redirectURL"`
		TransferSize float64 `json:"_transferSize"`
	} `json:"response"`
	Timings struct {
		Wait float64 `json:"wait"`
	} `json:"timings"`
}

type field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type content struct {
	// Size is negative where the writer does not know it.
	Size     float64 `json:"size"`
	MimeType string  `json:"mimeType"`
	Text     string  `json:"text"`
	Encoding string  `json:"encoding"`
	// File names a body that Playwright saved beside the HAR.
	File string `json:"_file"`
}

func (e *entry) startedAt() time.Time {
	at, _ := time.Parse(time.RFC3339, e.Started) // Safari writes "" for an answer from its cache
	return at.UTC()
}

// headerOf leaves out HTTP/2's pseudo-headers. Chromium and Firefox join a repeated header with line breaks.
func headerOf(fields []field) http.Header {
	h := http.Header{}
	for _, f := range fields {
		for value := range strings.SplitSeq(f.Value, "\n") {
			if f.Name != "" && f.Name[0] != ':' {
				h.Add(f.Name, strings.TrimSpace(value))
			}
		}
	}
	return h
}

func (e *entry) requestHeader() http.Header {
	h := headerOf(e.Request.Headers)
	if h.Get("Content-Type") == "" && e.Request.PostData.MimeType != "" {
		h.Set("Content-Type", e.Request.PostData.MimeType)
	}
	return h
}

func (e *entry) requestBody(dir string) []byte {
	post := &e.Request.PostData
	if body, _ := post.bytes(dir); len(body) > 0 || len(post.Params) == 0 {
		return body
	}
	form := url.Values{}
	for _, p := range post.Params {
		form.Add(p.Name, p.Value)
	}
	return []byte(form.Encode())
}

// responseHeader makes up for what an answer from the cache lacks, and for the writer's having decoded the text.
func (e *entry) responseHeader(body []byte) http.Header {
	h, c := headerOf(e.Response.Headers), &e.Response.Content
	if h.Get("Content-Type") == "" && strings.Contains(c.MimeType, "/") {
		h.Set("Content-Type", c.MimeType)
	}
	if h.Get("Location") == "" && e.Response.RedirectURL != "" {
		h.Set("Location", e.Response.RedirectURL)
	}
	mediaType, params, err := mime.ParseMediaType(h.Get("Content-Type"))
	isDecoded := c.Text != "" && c.Encoding == "" && utf8.RuneCount(body) != len(body)
	takesCharset := strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "javascript") || mediaType == "application/xhtml+xml"
	if err == nil && isDecoded && takesCharset && !strings.EqualFold(params["charset"], "utf-8") {
		h.Set("Content-Type", mediaType+"; charset=utf-8")
	}
	return h
}

// The reasons for which a recording lacks a body.
const (
	bodyLeftOut = "the recording has the answer without its body"
	bodyCut     = "the recording has only the start of its body; in Firefox, set devtools.netmonitor.responseBodyLimit to 0"
	bodyTooLong = "its body is longer than is read of a recording"
)

// attachment is the name of a file of Playwright's. No other file is opened on a HAR's word.
var attachment = regexp.MustCompile(`^(resources/)?[0-9a-f]{40}(\.\w{1,12})?$`)

// bytes returns the body, or says why it is lacking. dir is the HAR's folder.
func (c *content) bytes(dir string) (body []byte, lacking string) {
	switch {
	case strings.HasSuffix(c.Text, tooLong):
		return nil, bodyTooLong
	case c.Text == "" && attachment.MatchString(c.File):
		path := filepath.Join(dir, filepath.FromSlash(c.File))
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
			return nil, bodyLeftOut
		} else if info.Size() > MaxTextBytes {
			return nil, bodyTooLong
		}
		if body, err := os.ReadFile(path); err == nil {
			return body, ""
		}
		return nil, bodyLeftOut
	case c.Text == "" && c.Size != 0:
		return nil, bodyLeftOut
	}
	body = []byte(c.Text)
	if strings.EqualFold(c.Encoding, "base64") {
		if decoded, err := base64.StdEncoding.DecodeString(c.Text); err == nil {
			body = decoded
		}
	}
	return body, ""
}

// responseBody also knows the answers that have no body, and those that had one the browser already held.
func (e *entry) responseBody(dir string) (body []byte, lacking string) {
	body, lacking = e.Response.Content.bytes(dir)
	switch status := e.Response.Status; {
	case status == http.StatusNotModified && len(body) == 0:
		return nil, cmp.Or(lacking, bodyLeftOut)
	case status == http.StatusNoContent, status/100 == 3 && status != http.StatusNotModified, e.Request.Method == http.MethodHead:
		return body, ""
	}
	header := headerOf(e.Response.Headers)
	if lacking == "" && e.Response.Content.wasCut(body, header) {
		return nil, bodyCut
	}
	length := header.Get("Content-Length")
	if len(body) == 0 && length != "" && length != "0" {
		return nil, cmp.Or(lacking, bodyLeftOut)
	} else if length == "0" {
		return body, ""
	}
	return body, lacking
}

// kinds has the values of Sec-Fetch-Dest, and the types that Chrome and Playwright give.
var kinds = map[string]ledger.Kind{
	"document": ledger.KindDocument, "iframe": ledger.KindFrame, "frame": ledger.KindFrame,
	"style": ledger.KindStylesheet, "stylesheet": ledger.KindStylesheet, "script": ledger.KindScript, "worker": ledger.KindScript,
	"image": ledger.KindImage, "font": ledger.KindFont, "empty": ledger.KindData, "xhr": ledger.KindData, "fetch": ledger.KindData,
	"audio": ledger.KindMedia, "video": ledger.KindMedia, "media": ledger.KindMedia, "track": ledger.KindMedia,
	"websocket": ledger.KindStream, "eventsource": ledger.KindStream, "ping": ledger.KindBeacon, "report": ledger.KindBeacon,
	"manifest": ledger.KindPrefetch, "prefetch": ledger.KindPrefetch, "serviceworker": ledger.KindPrefetch,
}

// kind says what a request was for. Browsers send Sec-Fetch-Dest only to secure origins, and
// Firefox and Safari name no type, so the last resort is what was asked for and what came.
func (e *entry) kind(request http.Header) ledger.Kind {
	mediaType, accept := strings.ToLower(e.Response.Content.MimeType), request.Get("Accept")
	has := func(part string) bool { return strings.Contains(mediaType, part) }
	named, sent := kinds[strings.ToLower(e.Type)], kinds[request.Get("Sec-Fetch-Dest")]
	switch {
	case strings.HasPrefix(e.Request.URL, "ws") || e.Response.Status == http.StatusSwitchingProtocols || has("event-stream"):
		return ledger.KindStream
	case strings.Contains(request.Get("Sec-Purpose")+request.Get("Purpose"), "prefetch") || request.Get("Next-Router-Prefetch") != "":
		return ledger.KindPrefetch
	case sent != "" && (sent != ledger.KindData || named == ""):
		return sent
	case named != "":
		return named
	case request.Get("X-Requested-With") != "" || has("json"):
		return ledger.KindData
	case strings.HasPrefix(accept, "text/html") || accept == "" && has("html"):
		return ledger.KindDocument
	case has("css") || strings.HasPrefix(accept, "text/css"):
		return ledger.KindStylesheet
	case has("script"):
		return ledger.KindScript
	case has("image/") || strings.HasPrefix(accept, "image/"):
		return ledger.KindImage
	case has("font") || strings.Contains(e.Request.URL, ".woff"):
		return ledger.KindFont
	case has("video/") || has("audio/"):
		return ledger.KindMedia
	}
	return ledger.KindData
}

// protocol spells the version as Go does. Writers have "h2", "http/2.0" and "HTTP/2".
func (e *entry) protocol() string {
	switch version := strings.ToUpper(e.Response.Version); version {
	case "H2", "HTTP/2":
		return "HTTP/2.0"
	case "H3", "HTTP/3":
		return "HTTP/3.0"
	default:
		return version
	}
}
