// Package madeup invents values that fit a shape. None comes from a site, but for its enums.
package madeup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Place is where a value stands: under which key, in which entity, and in which of its records, from 0.
type Place struct {
	Key, Entity string
	Record      int
}

// Under is the place of a member of the object s at p.
func (p Place) Under(s *blueprint.Shape, key string) Place {
	if s.Entity != "" {
		p.Entity = s.Entity
	} else if p.Entity != "" && !naming.Wrappers.Has(p.Key) && p.Key != "attributes" {
		p.Entity = naming.Entity(p.Key)
	}
	p.Key = key
	return p
}

// Value invents JSON of a shape, with one item in each list.
func Value(s *blueprint.Shape, at Place) *shape.Value {
	v := &shape.Value{Type: s.Type}
	switch s.Type {
	case blueprint.TypeUnknown:
	case blueprint.TypeMixed:
		return Value(s.Variants[at.Record%len(s.Variants)], at)
	case blueprint.TypeArray:
		if s.Items != nil {
			v.Items = []*shape.Value{Value(s.Items, at)}
		}
	case blueprint.TypeObject:
		for _, m := range s.Fields {
			key := m.Key
			if key == blueprint.AnyKey {
				key = Key(at.Record)
			}
			v.Keys, v.Items = append(v.Keys, key), append(v.Items, Value(&m.Shape, at.Under(s, m.Key)))
		}
	default:
		v.Text = Text(s, at)
	}
	return v
}

// Key invents the key of a map's entry.
func Key(record int) string { return "key-" + strconv.Itoa(record+1) }

// JSON writes a value.
func JSON(v *shape.Value) jsonfile.Raw {
	switch v.Type.Family() {
	case blueprint.TypeUnknown:
		return []byte("null")
	case blueprint.TypeString:
		quoted, _ := jsontext.AppendQuote(nil, v.Text) // invalid UTF-8 is replaced
		return quoted
	case blueprint.TypeObject, blueprint.TypeArray:
		parts := make([]string, len(v.Items))
		for i, item := range v.Items {
			if parts[i] = string(JSON(item)); v.Keys != nil {
				parts[i] = string(JSON(&shape.Value{Type: blueprint.TypeString, Text: v.Keys[i]})) + ":" + parts[i]
			}
		}
		if v.Type == blueprint.TypeObject {
			return []byte("{" + strings.Join(parts, ",") + "}")
		}
		return []byte("[" + strings.Join(parts, ",") + "]")
	}
	return []byte(v.Text)
}

var (
	firstDay   = time.Date(2024, time.March, 28, 9, 30, 0, 0, time.UTC)
	adjectives = strings.Fields("Amber Cobalt Hazel Ivory Jade Maple Olive Russet Sage Teal Umber Violet")
)

// Text invents a scalar, as its literal's text.
func Text(s *blueprint.Shape, at Place) string {
	n, day := at.Record+1, firstDay.AddDate(0, 0, -at.Record)
	switch s.Type {
	case blueprint.TypeBoolean:
		return strconv.FormatBool(at.Record%2 == 0 && !failures.Has(at.Key))
	case blueprint.TypeInteger, blueprint.TypeNumber:
		return number(s.Type, at)
	case blueprint.TypeDate:
		return day.Format(time.DateOnly)
	case blueprint.TypeDateTime:
		return day.Format(time.RFC3339)
	case blueprint.TypeLocalDateTime:
		return day.Format(time.DateTime)
	case blueprint.TypeEmail:
		return handle(at) + "@example.com"
	case blueprint.TypeURL:
		return "https://example.com/" + handle(at)
	case blueprint.TypeUUID:
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", n)
	}
	if len(s.Enum) > 0 {
		return s.Enum[at.Record%len(s.Enum)]
	}
	return words(at)
}

var (
	failures = naming.NewSet("error failed hasmore hasnextpage haspreviouspage")
	origins  = naming.NewSet("start offset skip")
	money    = naming.NewSet("price amount cost fee salary")
)

func number(t blueprint.Type, at Place) string {
	n, parts := at.Record+1, naming.Words(at.Key)
	isMoney := slices.ContainsFunc(parts, money.Has)
	switch last := naming.Last(at.Key); {
	case origins[last]:
		return "0"
	case last == "id" || last == "ids" || last == "page" || last == "number" || naming.IsIDKey(at.Key):
		return strconv.Itoa(n)
	case isMoney && t == blueprint.TypeInteger:
		return strconv.Itoa(1100 + 350*n)
	case isMoney:
		return strconv.FormatFloat(11+3.5*float64(n), 'f', -1, 64)
	case last == "year":
		return strconv.Itoa(firstDay.Year() - at.Record)
	}
	const highest = 5 // so that it also does for a rating
	return strconv.Itoa((at.Record+len(at.Key))%highest + 1)
}

// adjective tells the records apart.
func adjective(at Place) string {
	word := adjectives[at.Record%len(adjectives)]
	if round := at.Record / len(adjectives); round > 0 {
		word += " " + strconv.Itoa(round+1)
	}
	return word
}

func handle(at Place) string { return strings.ReplaceAll(strings.ToLower(adjective(at)), " ", "-") }

var (
	titles  = naming.NewSet("name title subject label headline heading")
	prose   = naming.NewSet("description summary body text content snippet excerpt bio note comment message html")
	places  = naming.NewSet("from to cc bcc replyto")
	handles = naming.NewSet("slug username login handle key code")
)

func words(at Place) string {
	thing := strings.Join(naming.Words(at.Entity), " ")
	if thing == "" {
		thing = "item"
	}
	switch last := naming.Last(naming.Singular(at.Key)); {
	case last == "name" && places.Has(at.Entity):
		return adjective(at) + " Example"
	case last == "id" || naming.IsIDKey(at.Key) && last != "slug":
		return "id-" + strconv.Itoa(at.Record+1)
	case handles[last]:
		return handle(at) + "-" + strings.ReplaceAll(thing, " ", "-")
	case titles[last] && len(naming.Words(at.Key)) == 1:
		return adjective(at) + " " + thing
	case prose[last]:
		return "A made-up " + last + " for the " + strings.ToLower(adjective(at)) + " " + thing + "."
	case last == "":
		return adjective(at) + " " + thing
	}
	return adjective(at) + " " + strings.Join(naming.Words(naming.Singular(at.Key)), " ")
}
