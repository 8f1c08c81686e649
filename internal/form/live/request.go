package live

import (
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Request is a submission that was let through.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is that of the last hop, or 0 if no answer came.
	Status int `json:"status"`
	// Validation is set if it only asked the server to check the entries.
	Validation bool `json:"validation,omitzero"`
}

// telltales are the typed values that show a request to carry the form.
type telltales struct {
	values  []string
	message string // the first line of it, or "" until it is known
}

// attempt is a request, as far as it matters to the latch.
type attempt struct {
	Request
	path, query string
	content     string // its query and its body, in which two repeats are equal
	writes      bool
	scripted    bool // a script made it, and stays on the page
	carries     bool // a typed value
	hasMessage  bool
	atAction    bool // it goes where the form says that it posts to

	// How often its address or headers, and how often its fields, speak of validation.
	addressMarks, fieldMarks int
	answer                   string
}

func newAttempt(req *gate.Request, t telltales) *attempt {
	body := string(req.Body)
	if _, params, _ := mime.ParseMediaType(req.Header.Get("Content-Type")); params["boundary"] != "" {
		body = strings.ReplaceAll(body, params["boundary"], "")
	}
	a := &attempt{
		Request: Request{Method: req.Method, URL: withoutQuery(req.URL)},
		path:    req.URL.Path, query: req.URL.RawQuery, content: req.URL.RawQuery + "&" + body,
		writes: req.Method != http.MethodGet && req.Method != http.MethodHead, scripted: req.Kind == ledger.KindData,
	}
	decoded, err := url.QueryUnescape(a.content)
	if err != nil {
		decoded = a.content
	}
	holds := func(value string) bool {
		return value != "" && (strings.Contains(a.path+a.content, value) || strings.Contains(decoded, value))
	}
	a.carries, a.hasMessage = slices.ContainsFunc(t.values, holds), holds(t.message)
	address := a.path
	for name := range req.Header {
		address += " " + name
	}
	a.addressMarks = len(vocab.Pattern("validation-address").FindAllString(vocab.Words(address), -1))
	a.fieldMarks = len(vocab.Pattern("validation-field").FindAllString(vocab.Words(decoded[:min(len(decoded), longestRead)]), -1))
	return a
}

// longestRead is how many bytes of a body or an answer are searched for words.
const longestRead = 64 << 10

func withoutQuery(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

func (a *attempt) String() string { return a.Method + " " + a.URL }

func (a *attempt) repeats(first *attempt) bool {
	return a.String() == first.String() && a.content == first.content && a.scripted == first.scripted && a.addressMarks == first.addressMarks
}

// checksField reports whether the request asks about a field while it is typed, and cannot deliver the message.
func (a *attempt) checksField(t telltales) bool {
	small := len(a.content) < fieldCheckBytes && (t.message == "" || !a.hasMessage)
	return a.scripted && a.addressMarks > 0 && !a.atAction && small && a.carries && a.valueCount(t) == 1
}

const fieldCheckBytes = 1024

func (a *attempt) valueCount(t telltales) (count int) {
	decoded, _ := url.QueryUnescape(a.content)
	for _, value := range slices.Compact(slices.Sorted(slices.Values(t.values))) {
		if strings.Contains(a.content, value) || strings.Contains(decoded, value) {
			count++
		}
	}
	return count
}

// validationSigns each show that a first request only validated, so that the next one is the submission.
var validationSigns = []struct {
	name  string
	shows func(first, next *attempt) bool
}{
	{"its address or a header says so", func(first, next *attempt) bool { return first.addressMarks > next.addressMarks }},
	{"a field says so", func(first, next *attempt) bool { return first.fieldMarks > next.fieldMarks }},
	{"it was answered with a verdict", func(first, _ *attempt) bool { return vocab.Match("validation-answer", first.answer) }},
	{"it lacked the message", func(first, next *attempt) bool { return !first.hasMessage && next.hasMessage }},
	{"the form's own address comes after it", func(first, next *attempt) bool { return !first.atAction && next.atAction }},
}

// onlyValidated names the sign that a request, which was let through, delivered nothing; or returns "".
func (a *attempt) onlyValidated(next *attempt) string {
	accepted := a.scripted && a.Status >= http.StatusOK && a.Status < http.StatusMultipleChoices
	if !accepted || next.repeats(a) || vocab.Match("sent-answer", a.answer) || vocab.Match("done", a.answer) {
		return ""
	}
	for _, sign := range validationSigns {
		if sign.shows(a, next) {
			return sign.name
		}
	}
	return ""
}
