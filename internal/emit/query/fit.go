package query

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxBytes keeps an answer below the 30,000 characters at which Claude Code cuts a command's output.
const maxBytes = 24_000

// size is about what value takes once it is printed, some levels deep.
func size(value jsonfile.Raw) int {
	const indent = 8
	text, _ := jsonfile.Marshal(value) // it was parsed on the way in
	return len(text) + indent*bytes.Count(text, []byte("\n"))
}

// fit returns as much of p as has room: the first items of a list, and the
// smaller members of an object. More gets a query for each part that is left out.
func (a *Answer) fit(p part, room int) jsonfile.Raw {
	var kept any = p.value
	if items, ok := p.list(); ok {
		kept = a.fitList(p, items, room)
	} else if members, ok := p.object(); ok && size(p.value) > room {
		kept = a.fitObject(p, members, room)
	}
	value, _ := jsonfile.Compact(kept)
	return value
}

func (a *Answer) fitList(p part, items []jsonfile.Raw, room int) []jsonfile.Raw {
	var kept []jsonfile.Raw
	for i := p.offset; i < len(items); i++ {
		item := items[i]
		if i == p.offset {
			item = a.fit(part{value: item, path: fmt.Sprint(p.path, ".", i)}, room)
		}
		if room -= size(item); room < 0 && i > p.offset {
			a.More = append(a.More, fmt.Sprint(p.path, ".", i, ":"))
			break
		}
		kept = append(kept, item)
	}
	return kept
}

func (a *Answer) fitObject(p part, members map[string]jsonfile.Raw, room int) map[string]jsonfile.Raw {
	const worthStarting = 2000
	smallestFirst := func(x, y string) int { return cmp.Or(len(members[x])-len(members[y]), strings.Compare(x, y)) }
	for _, key := range slices.SortedFunc(maps.Keys(members), smallestFirst) {
		member := part{value: members[key], path: p.path + "." + key}
		switch {
		case size(member.value) <= room || strings.ContainsAny(key, "., "): // no query could name such a key
		case room > worthStarting:
			members[key] = a.fit(member, room)
		default:
			a.More = append(a.More, member.path)
			delete(members, key)
			continue
		}
		room -= size(members[key]) + len(key)
	}
	return members
}

// addEvidence adds the facts behind r that have room.
func (a *Answer) addEvidence(r *blueprint.Record, records map[string]*blueprint.Record) {
	room := maxBytes - size(a.Value)
	for _, id := range r.EvidenceRefs {
		fact, _ := jsonfile.Compact(records[id])
		if size(fact) > room {
			a.More = append(a.More, id)
			continue
		}
		a.Evidence, room = append(a.Evidence, fact), room-size(fact)
	}
}
