package api

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// describe makes one endpoint of the uses that share a key. Calls come before mentions.
func describe(uses []*use, samples shape.Samples) *Endpoint {
	e := &Endpoint{Endpoint: uses[0].endpoint()}
	var written *blueprint.Shape
	for _, u := range uses {
		e.Facts, e.UnknownBase = append(e.Facts, u.facts...), e.UnknownBase && u.unknownBase
		for _, p := range u.parameters {
			e.addParameter(p)
		}
		if u.part != nil {
			e.addPart(u.part)
			continue
		}
		written = shape.Merge(written, u.mention.Body)
		for _, name := range u.mention.Query {
			e.addParameter(blueprint.Parameter{Name: name, In: blueprint.InQuery, List: strings.HasSuffix(name, "[]")})
		}
	}
	for i := range e.Parameters {
		e.Parameters[i].Type = cmp.Or(e.Parameters[i].Type, blueprint.TypeString)
	}
	slices.SortStableFunc(e.Parameters, func(a, b blueprint.Parameter) int {
		if a.In == blueprint.InQuery && b.In == blueprint.InQuery {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Compare(a.In, b.In)
	})
	slices.SortFunc(e.Queries, slices.Compare)
	e.readAnswers(samples)
	if e.Body = cmp.Or(e.sent(), written); e.Body != nil && e.Method != http.MethodGet {
		e.BodyType = cmp.Or(e.BodyType, "application/json")
	}
	return e
}

func (e *Endpoint) addParameter(p blueprint.Parameter) {
	i := slices.IndexFunc(e.Parameters, func(known blueprint.Parameter) bool { return known.Name == p.Name && known.In == p.In })
	if i < 0 {
		e.Parameters = append(e.Parameters, p)
		return
	}
	known := &e.Parameters[i]
	known.Type, known.Spans, known.List = known.Type.Widen(p.Type), known.Spans || p.Spans, known.List || p.List
	if known.Type == blueprint.TypeMixed {
		known.Type = blueprint.TypeString
	}
}

func (e *Endpoint) addPart(p *Part) {
	e.Parts = append(e.Parts, p)
	e.Document, e.BodyType, e.Batched = cmp.Or(e.Document, p.Document), cmp.Or(e.BodyType, p.BodyType), e.Batched || p.Batched
	if p.Status != 0 {
		e.Usage = blueprint.Called
	}
	if p.Screen != "" && !slices.Contains(e.Screens, p.Screen) {
		e.Screens = append(e.Screens, p.Screen)
	}
	names, query := QueryNames(p.URL), p.URL.Query()
	if !slices.ContainsFunc(e.Queries, func(known []string) bool { return slices.Equal(known, names) }) {
		e.Queries = append(e.Queries, names)
	}
	for _, name := range names {
		found := blueprint.Parameter{Name: name, In: blueprint.InQuery, List: len(query[name]) > 1 || strings.HasSuffix(name, "[]")}
		e.addParameter(found)
		for _, value := range query[name] {
			if value != "" {
				found.Type = typeOfText(value)
				e.addParameter(found)
			}
		}
	}
}

// Noun is what an endpoint's address calls the things that it serves, or "".
func Noun(e *blueprint.Endpoint) string {
	switch e.Protocol {
	case blueprint.GraphQL:
		return ""
	case blueprint.TRPC, blueprint.RPC:
		return naming.Resource(strings.ReplaceAll(e.Operation[strings.IndexByte(e.Operation, '=')+1:], ".", "/"))
	}
	return naming.Resource(e.Path)
}

// shapeOf reads each distinct document once.
func shapeOf(r shape.Reader, noun string, documents [][]byte) *blueprint.Shape {
	seen := map[string]bool{}
	var values []*shape.Value
	for _, data := range documents {
		if !seen[string(data)] {
			seen[string(data)], values = true, append(values, shape.Parse(data))
		}
	}
	return r.Shape(noun, values...)
}

func (e *Endpoint) readAnswers(samples shape.Samples) {
	type outcome struct {
		status      int
		contentType string
	}
	bodies := map[outcome][][]byte{}
	for _, p := range e.Parts {
		if o := (outcome{p.Status, p.ContentType}); p.Status != 0 {
			bodies[o] = append(bodies[o], p.Answer)
		}
	}
	for _, o := range slices.SortedFunc(maps.Keys(bodies), func(a, b outcome) int {
		return cmp.Or(cmp.Compare(a.status, b.status), cmp.Compare(a.contentType, b.contentType))
	}) {
		reader := shape.Reader{FixedKeys: e.Protocol == blueprint.GraphQL, Samples: samples}
		e.Answers = append(e.Answers, blueprint.Answer{Status: o.status, ContentType: o.contentType, Shape: shapeOf(reader, Noun(&e.Endpoint), bodies[o])})
	}
}

// sent is the shape of what the calls sent.
func (e *Endpoint) sent() *blueprint.Shape {
	var bodies [][]byte
	for _, p := range e.Parts {
		bodies = append(bodies, p.Body)
	}
	s := shapeOf(shape.Reader{Sent: true}, "", bodies)
	for _, inner := range s.All() {
		if inner.Type == blueprint.TypeInteger { // each number was stored as 0
			inner.Type = blueprint.TypeNumber
		}
	}
	return s
}

// readEntities marks the entities and the enums in the endpoints' shapes, and adds them to the model.
func readEntities(endpoints []*Endpoint, samples shape.Samples, model *entity.Model) {
	var answers, successes []*blueprint.Shape
	for _, e := range endpoints {
		c := entity.Context{Noun: Noun(&e.Endpoint), Addressed: strings.Contains(lastSegment(e.Path), "{") || entity.IsVisitor(lastSegment(e.Path))}
		switch {
		case StepOf(&e.Endpoint) != "":
			c = entity.Context{Noun: "user"} // whoever logs in, whatever the path says
		case strings.Contains(e.Path, "/_next/data/"):
			c = entity.Context{Strict: true} // the path is a page's file name
		}
		isDeclared := entity.ServesAnyTable(e.Path) && model.HasDeclared()
		for _, a := range e.Answers {
			if a.Shape == nil {
				continue
			}
			if answers = append(answers, a.Shape); a.Status/100 == 2 && !entity.IsPlumbingFile(e.Path) && !isDeclared {
				entity.Mark(a.Shape, c)
				successes = append(successes, a.Shape)
			}
		}
	}
	entity.Unify(successes)
	samples.MarkEnums(answers)
	for _, e := range InOrderOfUse(endpoints) {
		for _, a := range e.Answers {
			e.Entities = append(e.Entities, model.Read(a.Shape, e.origin())...)
		}
	}
	for _, e := range endpoints {
		e.readChange(model)
		slices.Sort(e.Entities)
		e.Entities = slices.Compact(e.Entities)
	}
}

// InOrderOfUse sorts endpoints as the pages asked for them, with those that gave no answer last.
func InOrderOfUse(endpoints []*Endpoint) []*Endpoint {
	return slices.SortedStableFunc(slices.Values(endpoints), func(a, b *Endpoint) int { return cmp.Compare(a.order(), b.order()) })
}

func (e *Endpoint) order() int {
	if len(e.Parts) == 0 || e.Method != http.MethodGet && e.Success() == nil {
		return math.MaxInt
	}
	return e.Parts[0].order
}

func lastSegment(path string) string {
	path = strings.TrimSuffix(path, "/")
	return path[strings.LastIndexByte(path, '/')+1:]
}

// Pattern is the path as observed requests and entities write it, with [id] or [uuid] for each parameter.
func (e *Endpoint) Pattern() string {
	pattern := e.Path
	for _, p := range inPath(e.Parameters) {
		mark := "[id]"
		if p.Type == blueprint.TypeUUID {
			mark = "[uuid]"
		}
		pattern = strings.Replace(pattern, "{"+p.Name+"}", mark, 1)
	}
	return pattern
}

func (e *Endpoint) origin() entity.Origin {
	o := entity.Origin{Source: entity.FromJSON, Endpoint: strings.TrimSpace(e.Method + " " + e.Pattern() + " " + e.Operation)}
	if e.Protocol == blueprint.GraphQL {
		o.Source = entity.FromGraphQL
	}
	for _, p := range e.Parts {
		if len(p.Facts) > 0 {
			o.Facts = append(o.Facts, p.Facts[len(p.Facts)-1])
		}
	}
	return o
}

// readChange takes what a page sends to a collection for one of its things, unless the answers show them better.
func (e *Endpoint) readChange(model *entity.Model) {
	noun, o := Noun(&e.Endpoint), e.origin()
	known := model.Find(naming.Entity(noun))
	switch {
	case e.Entities != nil || e.Usage == blueprint.Named || e.Method == http.MethodGet || e.Protocol == blueprint.GraphQL:
	case StepOf(&e.Endpoint) != "", entity.ServesAnyTable(e.Path) && model.HasDeclared():
	case known != nil:
		known.SeenIn(o)
		e.Entities = []string{known.Name}
	case e.Body != nil && naming.IsPlural(noun) && !entity.IsPlumbingFile(e.Path):
		entity.Mark(e.Body, entity.Context{Noun: noun, Addressed: true})
		e.Entities = model.Read(e.Body, o)
	}
}
