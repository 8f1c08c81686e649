package plan

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// AnswerKind is what stands at one place of an answer.
type AnswerKind byte

// The kinds.
const (
	Object    AnswerKind = iota // its Members
	Rows                        // its Item, for each record of a list
	TheRecord                   // the record, with its Members in the place of some columns, and less those that are Omitted when null
	Field                       // a Column of the record or, where that is null, the Value if there is one
	Length                      // how many items a Column has
	Figure                      // a Figure of the list or of the session
	Constant                    // a Value that the original gave, or that names the kind of record
	Blank                       // an empty Value, since the meaning is unknown
	Text                        // the Value as plain text, in place of JSON
)

// Fact is something that the server knows of a list or of a session.
type Fact byte

// The facts.
const (
	NoFact Fact = iota
	Total
	Shown
	PageNumber // from 1
	PageIndex  // from 0
	PageCount
	PageSize
	Skipped
	HasMore
	Token
	UserID
	UserEmail
	UserName
	UserSince
)

// Answer is the body of an answer, or a part of it.
type Answer struct {
	Kind AnswerKind
	// Key is its name in the object around it.
	Key     string
	Members []*Answer
	Item    *Answer
	Column  *Column
	Omitted []*Column
	Figure  Fact
	Value   any
}

// PathTo returns the keys that lead to the first part that passes the test, or nil.
func (a *Answer) PathTo(test func(*Answer) bool) []string {
	if a == nil {
		return nil
	} else if test(a) {
		return []string{}
	}
	for _, member := range a.Members {
		if path := member.PathTo(test); path != nil && a.Kind == Object {
			return append([]string{member.Key}, path...)
		}
	}
	return nil
}

// PathToRecords leads to the record, or to a list of bare records.
func (a *Answer) PathToRecords() []string {
	return a.PathTo(func(part *Answer) bool {
		return (part.Kind == TheRecord && part.Key != "attributes") || (part.Kind == Rows && part.Item.Kind == TheRecord)
	})
}

// Blanks lists the keys of the members that are always empty.
func (a *Answer) Blanks() (keys []string) {
	if a == nil {
		return nil
	} else if a.Kind == Blank {
		return []string{a.Key}
	}
	for _, member := range append(slices.Clip(a.Members), a.Item) {
		keys = append(keys, member.Blanks()...)
	}
	return keys
}

// shaper says how the server fills the shape of one of the original's answers.
type shaper struct {
	*Resource
	op *Operation
	// listKey is the key of the list of records, once that is found.
	listKey string
	isFound bool
}

func (p *Plan) shapeAnswer(r *Resource, op *Operation) {
	answer := op.Endpoint.Success()
	switch {
	case answer == nil && (op.Kind == Create || op.Kind == Update):
		op.Answer = &Answer{Kind: TheRecord}
	case answer == nil || answer.Status == http.StatusNoContent:
		op.Status = http.StatusNoContent
	case answer.Shape == nil:
		op.Status, op.Answer = answer.Status, &Answer{Kind: Text, Value: "ok"}
	default:
		s := &shaper{Resource: r, op: op}
		for path, inner := range answer.Shape.All() {
			if record, _ := recordIn(inner.Items, r.Entity); record != nil && s.listKey == "" {
				s.listKey = path[strings.LastIndex(path, ".")+1:]
			}
		}
		var sample any
		if calls := p.callsOf[op.Endpoint]; len(calls) > 0 {
			sample = decode(calls[0].Answer)
		}
		op.Status, op.Answer = answer.Status, s.answer(answer.Shape, "", sample)
	}
}

var (
	figureNames = map[Fact]apinames.Set{
		Total:      apinames.NewSet("total totalcount totalitems totalresults totalelements totalrecords totaldocs totalrows"),
		PageNumber: roleNames[Page],
		PageCount:  apinames.NewSet("totalpages pages pagecount lastpage"),
		PageSize:   apinames.NewSet("limit perpage pagesize size"),
		Skipped:    roleNames[Offset],
	}
	statusKeys = apinames.NewSet("ok success code status statuscode errno jsonrpc")
)

func (s *shaper) answer(shape *blueprint.Shape, key string, sample any) *Answer {
	record, isList := recordIn(shape, s.Entity)
	isWanted := record != nil && !s.isFound && s.op.Kind != UpdateMany && s.op.Kind != DeleteMany
	switch {
	case isWanted && shape == record:
		s.isFound = true
		return s.record(shape, key)
	case isWanted && isList && shape.Items != nil:
		return &Answer{Kind: Rows, Key: key, Item: s.answer(shape.Items, "", nil)}
	case len(shape.Fields) > 0:
		object := &Answer{Kind: Object, Key: key}
		values, _ := sample.(map[string]any)
		for _, m := range shape.Fields {
			member := s.answer(&m.Shape, m.Key, values[m.Key])
			if m.Key == "count" && member.Figure == Total && slices.ContainsFunc(shape.Fields, func(other *blueprint.Member) bool { return figureNames[Total].Has(other.Key) }) {
				member.Figure = Shown
			}
			if m.Key != blueprint.AnyKey && (!m.Optional || member.Kind != Blank) {
				object.Members = append(object.Members, member)
			}
		}
		return object
	}
	if figure := s.figureOf(shape, key); figure != NoFact {
		return &Answer{Kind: Figure, Key: key, Figure: figure}
	} else if text, isText := sample.(string); statusKeys.Has(key) && sample != nil && fits(sample, shape) && (!isText || statusKeys.Has(text) || text == "2.0") {
		return &Answer{Kind: Constant, Key: key, Value: sample}
	}
	return &Answer{Kind: Blank, Key: key, Value: Empty(shape)}
}

func (s *shaper) figureOf(shape *blueprint.Shape, key string) Fact {
	folded := apinames.Fold(key)
	switch {
	case s.op.Kind != List:
	case shape.Type == blueprint.TypeBoolean && apinames.NewSet("hasmore hasnext hasnextpage").Has(key):
		return HasMore
	case shape.Type != blueprint.TypeInteger:
	case folded == "count" || folded == apinames.Fold(s.listKey)+"count":
		return Total
	case figureNames[PageNumber].Has(key) && s.op.Param(Page) != nil && s.op.Param(Page).FromZero:
		return PageIndex
	default:
		for figure, names := range figureNames {
			if names.Has(key) {
				return figure
			}
		}
	}
	return NoFact
}

// record says where one form of a record differs from its row.
func (s *shaper) record(shape *blueprint.Shape, key string) *Answer {
	if fields := fieldsOf(shape); fields != shape {
		members := []*Answer{{Kind: Constant, Key: "type", Value: shape.Name}, {Kind: Field, Key: "id", Column: s.ID}, s.record(fields, "attributes")}
		return &Answer{Kind: Object, Key: key, Members: members}
	}
	record := &Answer{Kind: TheRecord, Key: key}
	for _, m := range shape.Fields {
		at := slices.IndexFunc(s.Columns, func(c *Column) bool { return c.Key == m.Key })
		if at < 0 {
			if member := s.foreignMember(m); member != nil {
				record.Members = append(record.Members, member)
			}
			continue
		}
		switch c := s.Columns[at]; {
		case c.Is(blueprint.TypeArray) && m.Type == blueprint.TypeInteger:
			record.Members = append(record.Members, &Answer{Kind: Length, Key: m.Key, Column: c})
		case !c.Nullable || m.Nullable || m.Type == blueprint.TypeUnknown:
		case m.Optional:
			record.Omitted = append(record.Omitted, c)
		default:
			record.Members = append(record.Members, &Answer{Kind: Field, Key: m.Key, Column: c, Value: Empty(&m.Shape)})
		}
	}
	return record
}

// foreignMember is what an answer must have and the table has not, or nil.
func (s *shaper) foreignMember(m *blueprint.Member) *Answer {
	switch {
	case m.Optional || !isUsableKey(m.Key):
	case s.Entity.Collection == "":
		return &Answer{Kind: Blank, Key: m.Key, Value: Empty(&m.Shape)}
	case strings.HasPrefix(m.Key, "collection"): // any other is a field of another collection
		return &Answer{Kind: Constant, Key: m.Key, Value: s.Entity.Collection}
	}
	return nil
}

var accountFacts = map[string]Fact{
	"token": Token, "accesstoken": Token, "jwt": Token, "id": UserID, "email": UserEmail, "name": UserName, "username": UserName, "created": UserSince, "createdat": UserSince,
}

// accountAnswer fills the answer to a login with the session's token and user.
func accountAnswer(shape *blueprint.Shape, key string) *Answer {
	if shape.Type == blueprint.TypeObject {
		object := &Answer{Kind: Object, Key: key}
		for _, m := range shape.Fields {
			if !m.Optional && m.Key != blueprint.AnyKey {
				object.Members = append(object.Members, accountAnswer(&m.Shape, m.Key))
			}
		}
		return object
	} else if fact := accountFacts[apinames.Fold(key)]; fact != NoFact && shape.Type.Family() == blueprint.TypeString {
		return &Answer{Kind: Figure, Key: key, Figure: fact}
	} else if shape.Type == blueprint.TypeBoolean && statusKeys.Has(key) {
		return &Answer{Kind: Constant, Key: key, Value: true}
	}
	return &Answer{Kind: Blank, Key: cmp.Or(key, "answer"), Value: Empty(shape)}
}
