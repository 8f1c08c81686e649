package plan

import (
	"net/http"
	"slices"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Kind is what an operation does.
type Kind byte

// The kinds.
const (
	Unknown Kind = iota
	List
	Get
	Create
	Update
	Delete
	UpdateMany // the records whose ids the body lists
	DeleteMany
	LogIn
	Refresh
)

// meaningOf says what an endpoint plainly does with an entity, and gives the shape that the record has in its answer, if any.
func meaningOf(e *blueprint.Endpoint, entity *blueprint.Entity) (kind Kind, record *blueprint.Shape) {
	if e.Protocol.IsStream() || e.Protocol == blueprint.TRPC || e.Batched {
		return Unknown, nil
	}
	isList := false
	if answer := e.Success(); answer != nil && slices.Contains(e.Entities, entity.Name) {
		record, isList = recordIn(answer.Shape, entity)
	}
	if e.Protocol != blueprint.REST {
		return meaningOfCall(e, entity, record, isList), record
	}
	steps := stepsOf(pathFor(e, entity))
	if len(steps) == 0 {
		return Unknown, nil
	}
	holes, last := strings.Count(strings.Join(steps, ""), "{"), steps[len(steps)-1]
	isOne := holes == 1 && isHole(last) && len(steps) > 1 && namesEntity(steps[:len(steps)-1], entity)
	isAll := holes == 0 && namesEntity(steps, entity)
	switch method := e.Method; {
	case method == http.MethodGet && isList && isWholeList(steps, holes, entity):
		return List, record
	case method == http.MethodGet && isOne && record != nil && !isList:
		return Get, record
	case isList:
	case method == http.MethodPost && isAll:
		return Create, record
	case (method == http.MethodPut || method == http.MethodPatch) && isOne:
		return Update, record
	case method == http.MethodDelete && isOne:
		return Delete, record
	case method == http.MethodDelete && isAll && idsKey(e) != "":
		return DeleteMany, nil
	case (method == http.MethodPut || method == http.MethodPatch) && isAll && idsKey(e) != "":
		return UpdateMany, nil
	}
	return Unknown, nil
}

var verbs = map[string]Kind{"create": Create, "add": Create, "insert": Create, "update": Update, "edit": Update, "delete": Delete, "remove": Delete}

// meaningOfCall reads an operation of GraphQL or RPC by its name: createBoat creates a boat, and topBoats is not understood.
func meaningOfCall(e *blueprint.Endpoint, entity *blueprint.Entity, record *blueprint.Shape, isList bool) Kind {
	name := callName(e)
	kind, rest := Unknown, []string{}
	for _, word := range apinames.Words(name) {
		if verbs[word] != Unknown {
			kind = verbs[word]
		} else if !apinames.NewSet("get list all load fetch query mutation by id one").Has(word) {
			rest = append(rest, word)
		}
	}
	hasID := idKey(e, entity) != ""
	switch {
	case name == "" || apinames.Entity(strings.Join(rest, " ")) != entity.Name:
		return Unknown
	case kind == Unknown && isList && !strings.HasPrefix(e.Operation, "mutation"):
		return List
	case kind == Unknown && record != nil && hasID && !strings.HasPrefix(e.Operation, "mutation"):
		return Get
	case isList || (kind != Create && !hasID):
		return Unknown
	}
	return kind
}

// callName is the name that server/dispatch.ts reads from a call, or "".
func callName(e *blueprint.Endpoint) string {
	if e.Protocol == blueprint.GraphQL {
		_, name, _ := strings.Cut(e.Operation, " ")
		if !strings.Contains(e.Document, e.Operation) {
			return ""
		}
		return name
	} else if e.IsJSONRPC() {
		return e.Operation
	}
	name, _ := strings.CutPrefix(e.Operation, "action=")
	if strings.Contains(name, "=") {
		return ""
	}
	return name
}

func stepsOf(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func isHole(step string) bool { return strings.HasPrefix(step, "{") && strings.HasSuffix(step, "}") }

// pathFor fills in the entity's name where one endpoint serves several, as /collections/{name}/records does.
func pathFor(e *blueprint.Endpoint, entity *blueprint.Entity) string {
	steps := strings.Split(e.Path, "/")
	for i := 1; i+1 < len(steps) && entity.Collection != ""; i++ {
		if isHole(steps[i]) && apinames.IsTableRows(steps[i-1], steps[i+1]) {
			steps[i] = entity.Collection
		}
	}
	return strings.Join(steps, "/")
}

// namesEntity reports whether a path ends in the entity's name.
func namesEntity(steps []string, entity *blueprint.Entity) bool {
	last := len(steps) - 1
	if last > 1 && entity.Collection != "" && steps[last-1] == entity.Collection {
		return apinames.IsTableRows(steps[last-2], steps[last])
	}
	return apinames.Entity(steps[last]) == entity.Name && len(apinames.Words(steps[last])) <= len(apinames.Words(entity.Name))
}

// isWholeList tells /posts, /posts/search and /users/{id}/posts from /posts/popular, whose choice of records is unknown.
func isWholeList(steps []string, holes int, entity *blueprint.Entity) bool {
	last := len(steps) - 1
	if holes == 0 {
		return namesEntity(steps, entity) || apinames.NewSet("search list all index").Has(steps[last]) || apinames.Entity(steps[last]) == entity.Name && apinames.Last(steps[last]) == "list"
	}
	return holes == 1 && last > 1 && isHole(steps[last-1]) && namesEntity(steps, entity)
}

// recordIn finds the entity in an answer, where it is not part of another, and says whether it stands in a list.
func recordIn(s *blueprint.Shape, entity *blueprint.Entity) (record *blueprint.Shape, isList bool) {
	switch {
	case s == nil:
	case isRecord(s, entity):
		return s, false
	case s.Items != nil:
		if record, isList = recordIn(s.Items, entity); !isList {
			return record, record != nil
		}
	case s.Entity == "":
		for _, m := range s.Fields {
			if record, isList = recordIn(&m.Shape, entity); record != nil && m.Key != blueprint.AnyKey && m.Key != "included" {
				return record, isList
			}
		}
	}
	return nil, false
}

func isRecord(s *blueprint.Shape, entity *blueprint.Entity) bool {
	return s.Entity == entity.Name || (entity.Collection != "" && s.Entity == "" && s.Field("id") != nil)
}

// idsKey is the member of a body that lists ids, or "".
func idsKey(e *blueprint.Endpoint) string {
	for _, m := range membersOf(e.Body) {
		if apinames.Fold(m.Key) == "ids" {
			return m.Key
		}
	}
	return ""
}

// idKey is the variable of a call that names the record, or "".
func idKey(e *blueprint.Endpoint, entity *blueprint.Entity) string {
	for _, name := range inputNames(e) {
		if folded := apinames.Fold(name); folded == "id" || folded == apinames.Fold(entity.Name)+"id" {
			return name
		}
	}
	return ""
}

// inputNames are an endpoint's query parameters and, for GraphQL and RPC, its variables.
func inputNames(e *blueprint.Endpoint) (names []string) {
	for _, p := range e.Parameters {
		if p.In == blueprint.InQuery && p.Name != blueprint.AnyKey {
			names = append(names, p.Name)
		}
	}
	for _, m := range membersOf(e.Body) {
		if e.Protocol != blueprint.REST && m.Key != blueprint.AnyKey && !slices.Contains(names, m.Key) {
			names = append(names, m.Key)
		}
	}
	return names
}

func membersOf(s *blueprint.Shape) []*blueprint.Member {
	if s == nil {
		return nil
	}
	return s.Fields
}
