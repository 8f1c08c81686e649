package observe

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// Exchange is the requests of one page that share an Endpoint, a query and an outcome.
type Exchange struct {
	Endpoint
	Outcome
	Query []string `json:"query,omitzero"`
	// Body is the shape of the request's body, or of a GraphQL operation's variables.
	Body      *blueprint.Shape `json:"body,omitzero"`
	Count     int              `json:"count"`
	Bytes     int64            `json:"bytes,omitzero"`
	WireBytes int64            `json:"wire_bytes,omitzero"`

	responses []string // snapshot ids
	calls     []Call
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
		query string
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
		key := group{e.Endpoint, e.Outcome, strings.Join(e.Query, "&")}
		i, seen := at[key]
		if !seen {
			at[key], list = len(list), append(list, e)
			continue
		}
		known := &list[i]
		known.Count, known.Bytes, known.WireBytes = known.Count+1, known.Bytes+e.Bytes, known.WireBytes+e.WireBytes
		known.calls, known.responses = append(known.calls, e.calls...), append(known.responses, e.responses...)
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
	} else if names := api.QueryNames(u); len(names) > 0 {
		e.Query = names
	}
	call := Call{Call: api.NewCall(u, a, r), response: a.SnapshotID}
	if e.Operation, e.Body = operations(call.Call); api.IsData(a.Kind) {
		e.calls = []Call{call}
	}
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
