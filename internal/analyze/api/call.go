// Package api concludes an application's endpoints from the calls that its
// pages made and from what its scripts name. It sends nothing.
package api

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/gql"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxQueryNames = 40

// Call is one request of a page, and its answer.
type Call struct {
	Method string
	URL    *url.URL
	// Stream is true for a WebSocket or an event stream.
	Stream bool
	// Body is JSON, or a form as JSON, with its values emptied.
	Body     []byte
	BodyType string
	// Status is 0 where no answer came, and Refused then says why.
	Status      int
	Refused     string
	ContentType string
	Answer      []byte
	Screen      string
	// LoggedIn is true where the call is known to have carried a user's token.
	LoggedIn bool
	// Facts are the ids of the request's fact and, if there is one, of its answer's.
	Facts []string
}

// Part is one operation of a call. Its URL, Body and Answer are the operation's own.
type Part struct {
	Call
	Protocol            blueprint.Protocol
	Operation, Document string
	Batched             bool

	order int // its place among the calls of a visit
}

// Split returns the operations of a call: one, or each of a batch.
func Split(c Call) []Part {
	p := Part{Call: c, Protocol: blueprint.REST}
	switch {
	case strings.HasPrefix(c.URL.Scheme, "ws"):
		p.Protocol = blueprint.WebSocket
	case c.Stream || c.ContentType == "text/event-stream":
		p.Protocol = blueprint.EventStream
	case isTRPC(c.URL):
		return splitTRPC(p)
	default:
		if parts := splitMessages(p); parts != nil {
			return parts
		}
		if p.Operation = action(c.URL); p.Operation != "" {
			p.Protocol = blueprint.RPC
		}
	}
	return []Part{p}
}

// items splits a JSON array, and returns nil for anything else.
func items(data []byte) (list []jsonfile.Raw) {
	if data = shape.Unguard(data); len(data) == 0 || data[0] != '[' || jsonfile.Decode(data, "", &list) != nil {
		return nil
	}
	return list
}

// share gives part i of a batch its own answer. One that is no list, such as an error, is every part's.
func (p Part) share(i int, answers []jsonfile.Raw) Part {
	if p.Batched = true; i < len(answers) {
		p.Answer = answers[i]
	} else if answers != nil {
		p.Answer = nil
	}
	return p
}

// message is a request of GraphQL or of JSON-RPC.
type message struct {
	Query      string       `json:"query"`
	Name       string       `json:"operationName"`
	Variables  jsonfile.Raw `json:"variables"`
	Extensions jsonfile.Raw `json:"extensions"`
	JSONRPC    *string      `json:"jsonrpc"`
	Method     string       `json:"method"`
	Params     jsonfile.Raw `json:"params"`
}

var operationName = regexp.MustCompile(`^[A-Za-z_][\w./-]{0,79}$`)

// splitMessages returns nil unless the call is GraphQL or JSON-RPC.
func splitMessages(p Part) (parts []Part) {
	if p.Body == nil {
		q := p.URL.Query()
		return p.with(message{Query: q.Get("query"), Name: q.Get("operationName"), Variables: []byte(q.Get("variables")), Extensions: []byte(q.Get("extensions"))})
	}
	batch := items(p.Body)
	if batch == nil {
		return p.withJSON(p.Body)
	}
	answers := items(p.Answer)
	for i, body := range batch {
		parts = append(parts, p.share(i, answers).withJSON(body)...)
	}
	return parts
}

func (p Part) withJSON(body []byte) []Part {
	var m message
	if jsonfile.Decode(body, "", &m) != nil {
		return nil
	}
	return p.with(m)
}

func (p Part) with(m message) []Part {
	p.Protocol, p.Body = blueprint.GraphQL, m.Variables
	doc := gql.Parse(m.Query)
	switch {
	case doc != nil && len(doc.Operations) > 0:
		op := cmp.Or(doc.Operations.ForName(m.Name), doc.Operations[0])
		p.Operation, p.Document = gql.Label(op), gql.Document(op, doc.Fragments)
	case operationName.MatchString(m.Name) && strings.Contains(string(m.Extensions), "persistedQuery"):
		p.Operation = "persisted " + m.Name
	case m.JSONRPC != nil && operationName.MatchString(m.Method):
		p.Protocol, p.Operation, p.Body = blueprint.RPC, m.Method, m.Params
	default:
		return nil
	}
	return []Part{p}
}

func isTRPC(u *url.URL) bool {
	q := u.Query()
	return strings.HasSuffix(path.Dir(u.Path), "/trpc") || q.Get("batch") == "1" && q.Has("input")
}

func splitTRPC(p Part) (parts []Part) {
	q := p.URL.Query()
	if p.Protocol = blueprint.TRPC; p.Body == nil {
		p.Body = []byte(q.Get("input"))
	}
	var inputs map[string]jsonfile.Raw
	_ = jsonfile.Decode(p.Body, "", &inputs) // a procedure may take no input
	answers := items(p.Answer)
	folder, procedures := path.Split(p.URL.Path)
	for i, procedure := range strings.Split(procedures, ",") {
		part, u := p, *p.URL
		if q.Has("batch") {
			part = p.share(i, answers)
			part.Body = inputs[strconv.Itoa(i)]
		}
		u.Path, u.RawPath = folder+procedure, ""
		if part.URL = &u; operationName.MatchString(procedure) {
			part.Operation = procedure
		}
		parts = append(parts, part)
	}
	return parts
}

var serverScript = regexp.MustCompile(`(?i)\.(php|aspx?|ashx|do|cgi)$`)

// action is such as action=load_posts, where one script on the server does many things.
func action(u *url.URL) string {
	if serverScript.MatchString(u.Path) {
		for _, name := range []string{"action", "act", "op", "cmd", "method"} {
			if value := u.Query().Get(name); operationName.MatchString(value) && !naming.IsID(value) {
				return name + "=" + value
			}
		}
	}
	return ""
}

var (
	busters = naming.NewSet("cb cachebust cachebuster nocache bust rnd dc")
	// maybeBusters are such only with a clock's or a random value: t may also be a tab, and v a version.
	maybeBusters = naming.NewSet("t ts time timestamp now r rand random v ver cache nonce")
	freshValue   = regexp.MustCompile(`^(\d{10,}|0?\.\d{6,})$`)
)

func isCacheBuster(name, value string) bool {
	switch {
	case name == "_" || busters.Has(name):
		return true
	case maybeBusters.Has(name):
		return freshValue.MatchString(value) || len(value) >= 8 && naming.IsID(value) && naming.Fold(name) != "v" && !strings.Contains(value, "-")
	}
	return value == "" && (naming.IsID(name) || strings.Trim(name, "0123456789.") == "")
}

// QueryNames lists the names in a URL's query, sorted, less those that only defeat caches and those that are data.
func QueryNames(u *url.URL) []string {
	query, names := u.Query(), []string{}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !isCacheBuster(name, query.Get(name)) && len(names) < maxQueryNames && !holdsData(name, query.Get(name)) {
			names = append(names, strings.ToValidUTF8(name, ""))
		}
	}
	return names
}

// holdsData is true for the name of scores[Ann Lee]=3, and for the bare word of ?ann.
func holdsData(name, value string) bool {
	const longest = 60
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '[' || r == ']' })
	isDatum := func(part string) bool { return shape.IsData(part) && ident.KindOf(part) != ident.Number } // sort[0] is a place
	return len(name) > longest || blueprint.Mask(name) != name || slices.ContainsFunc(parts, isDatum) || value == "" && !shape.ReadsAsField(name)
}
