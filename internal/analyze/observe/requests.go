package observe

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// Exchange is the requests of one page that share an Endpoint and an outcome.
type Exchange struct {
	Endpoint
	Outcome
	Query []string `json:"query,omitzero"`
	// Body is the shape of the request's body, or of a GraphQL operation's variables.
	Body      *Shape `json:"body,omitzero"`
	Count     int    `json:"count"`
	Bytes     int64  `json:"bytes,omitzero"`
	WireBytes int64  `json:"wire_bytes,omitzero"`

	responses []string // snapshot ids
}

// Endpoint is what was asked for. Images and fonts of one folder and type share a pattern.
type Endpoint struct {
	Method    string      `json:"method"`
	Host      string      `json:"host"`
	Pattern   string      `json:"pattern"`
	Kind      ledger.Kind `json:"kind"`
	Operation string      `json:"operation,omitzero"`
}

// Outcome is a response's status and type, or the reason for which there is none.
type Outcome struct {
	Status       int    `json:"status,omitzero"`
	Refused      string `json:"refused,omitzero"`
	ContentType  string `json:"content_type,omitzero"`
	Encoding     string `json:"encoding,omitzero"`
	CacheControl string `json:"cache_control,omitzero"`
}

// Service names the known third party that the endpoint belongs to.
func (e Endpoint) Service() (thirdparty.Service, bool) {
	return thirdparty.Lookup(&url.URL{Scheme: "https", Host: e.Host, Path: e.Pattern})
}

var requests = define("requests", blueprint.SectionRequests, ofWhole(exchanges))

// exchanges lists all that a render attempted, or a response's own request.
func exchanges(s *Source) (list []Exchange, _ error) {
	if r := s.response; r != nil {
		return []Exchange{exchange(s.url, snapshot.Attempt{Method: r.Method, Kind: r.Kind}, r)}, nil
	}
	type group struct {
		Endpoint
		Outcome
	}
	at := map[group]int{}
	for _, attempt := range s.render.Requests {
		u, err := url.Parse(attempt.URL) // it may be a ws: URL
		if err != nil || u.Host == "" {
			continue
		}
		var response *snapshot.Response
		if attempt.SnapshotID != "" {
			if response, err = s.store.Response(attempt.SnapshotID); err != nil {
				return nil, err
			}
		}
		e := exchange(u, attempt, response)
		i, seen := at[group{e.Endpoint, e.Outcome}]
		if !seen {
			at[group{e.Endpoint, e.Outcome}], list = len(list), append(list, e)
			continue
		}
		known := &list[i]
		known.Count, known.Bytes, known.WireBytes = known.Count+1, known.Bytes+e.Bytes, known.WireBytes+e.WireBytes
		known.Query, known.responses = Union(known.Query, e.Query), append(known.responses, e.responses...)
	}
	return list, nil
}

// Union returns the distinct strings of both lists, sorted.
func Union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func exchange(u *url.URL, a snapshot.Attempt, r *snapshot.Response) Exchange {
	e := Exchange{Endpoint: Endpoint{Method: a.Method, Host: u.Host, Pattern: Route(weburl.Resource(u)), Kind: a.Kind}, Count: 1}
	if a.Kind == ledger.KindImage || a.Kind == ledger.KindFont {
		if folder, file := path.Split(e.Pattern); path.Ext(file) != "" {
			e.Pattern = folder + "*" + path.Ext(file)
		}
	} else {
		for _, name := range head(slices.Sorted(maps.Keys(u.Query())), 20) {
			e.Query = append(e.Query, clip(name, 40))
		}
	}
	e.Operation, e.Body = operation(u, a.BodyShape)
	if a.Refused != nil {
		e.Refused = a.Refused.Reason
	}
	if r != nil {
		e.Outcome = Outcome{Status: r.Status, ContentType: clip(r.MediaType(), 80), Encoding: clip(r.Header.Get("Content-Encoding"), 20), CacheControl: clip(r.Header.Get("Cache-Control"), 120)}
		if r.Failure != nil {
			e.Refused = r.Failure.Reason
		}
		e.Bytes, e.WireBytes, e.responses = r.Size, cmp.Or(r.WireSize, r.Size), []string{r.ID}
	}
	return e
}

// Route is a URL's path, and hash route, with placeholders for ids, addresses and tokens.
func Route(u *url.URL) string { return cmp.Or(clip(weburl.Pattern(u), 200), "/") }

var graphQLOperation = regexp.MustCompile(`(?m)^\s*(?:(query|mutation|subscription)\b\s*(\w*)[^{]*)?\{\s*(\w+)`)

// operation names a GraphQL request and returns the shape of its variables. Of
// any other request it returns the shape of the body.
func operation(u *url.URL, body jsonfile.Raw) (string, *Shape) {
	var request struct {
		Query     string       `json:"query"`
		Name      string       `json:"operationName"`
		Variables jsonfile.Raw `json:"variables"`
	}
	if query := u.Query(); body == nil {
		request.Query, request.Name, request.Variables = query.Get("query"), query.Get("operationName"), []byte(query.Get("variables"))
	} else if jsonfile.Decode(body, "", &request) != nil {
		return "", ShapeOf(body)
	}
	m := graphQLOperation.FindStringSubmatch(request.Query)
	switch {
	case m != nil:
		return clip(cmp.Or(m[1], "query")+" "+cmp.Or(request.Name, m[2], m[3]), labelLength), ShapeOf(request.Variables)
	case request.Name != "" && strings.Contains(u.RawQuery+string(body), "persistedQuery"):
		return clip("persisted "+request.Name, labelLength), ShapeOf(request.Variables)
	}
	return "", ShapeOf(body)
}
