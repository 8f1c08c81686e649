package api

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	verbs = map[string]string{http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "update", http.MethodDelete: "delete", http.MethodHead: "check"}
	// actions are the words that an address uses as verbs.
	actions = naming.NewSet(`get list fetch load find search create add update edit save set delete remove send submit release publish cancel approve reject
		archive restore login logout signin signup register subscribe unsubscribe upload download import export verify validate refresh reset
		follow unfollow like unlike star unstar watch toggle mark move start stop checkout count`)
)

// name gives each endpoint the shortest of its names that no other has.
func name(endpoints []*Endpoint) {
	taken := map[string]bool{}
	// An endpoint that was called, and then one with a short path, chooses first.
	for _, e := range slices.SortedStableFunc(slices.Values(endpoints), func(a, b *Endpoint) int {
		return cmp.Or(cmp.Compare(min(len(b.Parts), 1), min(len(a.Parts), 1)), cmp.Compare(len(a.Path), len(b.Path)))
	}) {
		names := namesOf(&e.Endpoint)
		if i := slices.IndexFunc(names, func(n string) bool { return !taken[n] }); i >= 0 {
			e.Name = names[i]
		} else {
			for e.Name = names[len(names)-1]; taken[e.Name]; {
				e.Name += "Again"
			}
		}
		taken[e.Name] = true
	}
}

func namesOf(e *blueprint.Endpoint) (names []string) {
	verb, nouns := phrase(e)
	var by []string
	for _, p := range inPath(e.Parameters) {
		by = []string{"by", p.Name}
	}
	whole := strings.NewReplacer("{", "by/", "}", "").Replace(e.Path)
	_, host, _ := strings.Cut(e.Origin, "://")
	method := strings.ToLower(e.Method)
	for _, words := range [][]string{
		slices.Concat([]string{verb}, nouns[max(0, len(nouns)-3):]),
		slices.Concat([]string{verb}, nouns),
		slices.Concat([]string{verb}, nouns, by),
		slices.Concat([]string{cmp.Or(method, verb)}, nouns),
		{cmp.Or(method, verb), whole, e.Operation},
		{cmp.Or(method, verb), whole, e.Operation, "at", strings.TrimRight(host, ":0123456789.")},
	} {
		name := naming.Camel(words...)
		if len(naming.Words(name)) == 1 { // alone, delete and import are JavaScript's own words
			name = naming.Camel(name, cmp.Or(naming.Plural(strings.Join(e.Entities[:min(1, len(e.Entities))], "")), "request"))
		}
		names = append(names, name)
	}
	return names
}

// phrase gives a verb, and the nouns that follow it.
func phrase(e *blueprint.Endpoint) (verb string, nouns []string) {
	switch {
	case e.Protocol == blueprint.GraphQL:
		nouns = []string{lastWord(e.Operation)}
	case e.Operation != "":
		nouns = strings.Split(e.Operation[strings.IndexByte(e.Operation, '=')+1:], ".")
	default:
		nouns = nounsOf(e.Path)
	}
	nouns = slices.DeleteFunc(nouns, func(noun string) bool { return naming.Words(noun) == nil })
	last := len(nouns) - 1
	switch {
	case e.Protocol.IsStream():
		return "open", nouns
	case last < 0:
		return cmp.Or(verbs[e.Method], "get"), nil
	}
	words := naming.Words(nouns[last])
	changes := e.Method != http.MethodGet && e.Method != "" && !strings.HasPrefix(e.Operation, "query ") && !strings.HasPrefix(e.Operation, "persisted ")
	isAction := actions[words[0]] && (e.Operation != "" || e.Method != http.MethodDelete && e.Method != http.MethodPut)
	switch {
	case isAction && words[0] == "list" && len(words) == 1 && last > 0:
		return "list", append(nouns[:last-1], naming.Plural(nouns[last-1]))
	case isAction && len(words) > 1 && e.Protocol == blueprint.GraphQL:
		return words[0], []string{naming.Camel(words[1:]...)}
	case isAction:
		return words[0], append(nouns[:last], words[1:]...)
	case changes && e.Operation != "":
		return "call", nouns
	case changes && e.Method == http.MethodPost:
		return "create", append(nouns[:last], naming.Singular(nouns[last]))
	case changes:
		return cmp.Or(verbs[e.Method], strings.ToLower(e.Method)), nouns
	case naming.IsPlural(nouns[last]) && (len(e.Entities) > 0 || last == 0 && e.Success() == nil || isList(e.Success())):
		return "list", nouns
	}
	return "get", nouns
}

func isList(a *blueprint.Answer) bool {
	return a != nil && a.Shape != nil && a.Shape.Type == blueprint.TypeArray
}

// nounsOf gives message and headers for /api/v1/messages/{id}/headers.
func nounsOf(template string) (nouns []string) {
	for segment := range strings.SplitSeq(template, "/") {
		switch last := len(nouns) - 1; {
		case !strings.HasPrefix(segment, "{"):
			if !naming.IsPrefix(segment) {
				nouns = append(nouns, strings.TrimSuffix(segment, path.Ext(segment)))
			}
		case last >= 0:
			nouns[last] = naming.Singular(nouns[last])
		}
	}
	return slices.DeleteFunc(nouns, func(noun string) bool { return naming.Words(noun) == nil })
}
