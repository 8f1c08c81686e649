package observe

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// factsPerEndpoint is how many answers of one shape become facts.
const factsPerEndpoint = 3

// Call is a data call of a screen.
type Call struct {
	api.Call
	Endpoint Endpoint

	response string // a snapshot id
}

// answer is the stored body of a data call, if it is JSON, and the fact of its shape.
type answer struct {
	body  []byte
	shape Fact[*blueprint.Shape]
}

var scriptNames = define("script-names", blueprint.SectionRequests, ofWhole(func(s *Source) (names script.Names, _ error) {
	code, err := s.scripts()
	if err != nil {
		return names, err
	}
	if names = script.Read(code...); names.IsEmpty() {
		return names, errNothing
	}
	return names, nil
}))

// scripts returns a script's code, or that of each script inside a page.
func (s *Source) scripts() (code [][]byte, _ error) {
	if s.response != nil && s.response.Kind == ledger.KindScript {
		body, err := s.body()
		return [][]byte{body}, err
	}
	root, err := s.dom()
	if err != nil {
		return nil, err
	}
	for _, n := range htmltree.All(root, "script") {
		if kind := htmltree.Keyword(n, "type"); n.FirstChild != nil && (kind == "" || kind == "module" || strings.HasSuffix(kind, "javascript")) {
			code = append(code, []byte(n.FirstChild.Data))
		}
	}
	return code, nil
}

// isOwnScript is false for a known service's script, which names that service's endpoints.
func (s *Source) isOwnScript() bool {
	service, known := thirdparty.Lookup(s.url)
	return s.response.Kind == ledger.KindScript && (!known || service.Purpose == thirdparty.Platform || service.Purpose == thirdparty.CDN)
}

func (c *collector) keepScript(names Fact[script.Names]) {
	if names.Seen() && (names.Value.Unread || c.first("script"+Digest(string(names.record.Value)))) {
		c.Scripts = append(c.Scripts, keep(c, names)...)
	}
}

// listCalls notes a screen's data calls, and the answers to read.
func (c *collector) listCalls(p *Page, fact string, e Exchange) {
	for _, call := range e.calls {
		call.Screen, call.Facts, call.Endpoint = p.ScreenID, []string{fact}, e.Endpoint
		c.Calls = append(c.Calls, call)
		if call.response != "" && c.first(call.response) {
			c.files = append(c.files, file{call.response, &call.Endpoint})
		}
	}
}

func (s *Source) answer() (a answer) {
	if a.shape = jsonShape.take(s, whole); a.shape.Seen() {
		a.body, _ = s.thinJSON() // the shape is of it
	}
	return a
}

// keepAnswer holds on to each answer, so that the API's shapes fit them all, but records only a few of one shape.
func (c *collector) keepAnswer(f file, a answer) {
	if !a.shape.Seen() {
		return
	}
	mark := Digest(f.endpoint.Method, f.endpoint.Host, f.endpoint.Pattern, f.endpoint.Operation, string(a.shape.record.Value))
	if facts := c.shapes[mark]; len(facts) < factsPerEndpoint {
		c.add(a.shape.record)
		c.shapes[mark] = append(facts, a.shape.ID)
	}
	c.answers[f.id] = answer{c.affordable(a), Fact[*blueprint.Shape]{ID: c.shapes[mark][len(c.shapes[mark])-1]}}
}

// maxAnswerBytes bounds the answers that are held for the analysis of the API, which parses them.
const maxAnswerBytes = 8 << 20

// affordable returns an answer's body or, once much is held, an earlier one of the same shape.
// One of a new shape is held up to twice the limit.
func (c *collector) affordable(a answer) []byte {
	form := Digest(string(a.shape.record.Value))
	earlier := c.examples[form]
	if held := c.answerBytes + len(a.body); earlier != nil && held > maxAnswerBytes || held > 2*maxAnswerBytes {
		return earlier
	}
	c.examples[form], c.answerBytes = a.body, c.answerBytes+len(a.body)
	return a.body
}

// joinAnswers gives each call its answer, once the files are read.
func (c *collector) joinAnswers() {
	for i := range c.Calls {
		if a, ok := c.answers[c.Calls[i].response]; ok {
			c.Calls[i].Answer, c.Calls[i].Facts = a.body, append(c.Calls[i].Facts, a.shape.ID)
		}
	}
}

// operations names those of a call, and gives the shape of what a single one sent.
func operations(c api.Call) (string, *blueprint.Shape) {
	parts := api.Split(c)
	var names []string
	for _, p := range parts {
		names = append(names, p.Operation)
	}
	var body *blueprint.Shape
	if len(parts) == 1 {
		body = shape.Reader{Sent: true}.Shape("", shape.Parse(parts[0].Body))
	}
	return clip(strings.Join(slices.Compact(names), ", "), 200), body
}

// readRecordedCalls adds the calls of a recording that belong to no screen.
func (c *collector) readRecordedCalls(id string) error {
	if id == "" {
		return nil
	}
	s, err := Open(c.store, id)
	if err != nil {
		return err
	}
	c.listFiles(&Page{Screen: &Screen{Requests: keep(c, requests.take(s, whole))}})
	return s.failure
}
