package observe

import (
	"path"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxDeclared = 80

// Declared is a table that an API says it has, as a backend with tables of the user's own making does.
type Declared struct {
	Name   string          `json:"name"`
	Fields []DeclaredField `json:"fields"`
}

// DeclaredField is a column. Type is the API's own word, and Target the table to which it points.
type DeclaredField struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Required bool     `json:"required,omitzero"`
	Many     bool     `json:"many,omitzero"`
	Values   []string `json:"values,omitzero"`
	Target   string   `json:"target,omitzero"`
}

// declaredTable and declaredColumn are how APIs spell them.
type declaredTable struct {
	ID      any              `json:"id"`
	Name    string           `json:"name"`
	System  bool             `json:"system"`
	Fields  []declaredColumn `json:"fields"`
	Schema  []declaredColumn `json:"schema"`
	Columns []declaredColumn `json:"columns"`
}

type declaredColumn struct {
	Name      string `json:"name"`
	Type      string `json:"type"`
	Required  bool   `json:"required"`
	Hidden    bool   `json:"hidden"`
	MaxSelect int    `json:"maxSelect"`
	Values    []any  `json:"values"`
	Target    string `json:"collectionId"`
}

// tableLists end the address of an answer that may declare tables.
var tableLists = naming.NewSet("collections tables models schemas contenttypes entities")

var declaredTables = define("declared-tables", blueprint.SectionDataModel, ofWhole(func(s *Source) (list []Declared, _ error) {
	if s.response == nil || !s.response.OK() || !tableLists.Has(path.Base(s.url.Path)) {
		return nil, errNothing
	}
	body, err := s.body()
	if err != nil {
		return nil, err
	}
	tables, names := tablesIn(body, path.Base(s.url.Path)), map[string]string{}
	for _, t := range tables {
		if id, ok := t.ID.(string); ok && id != "" {
			names[id] = clip(t.Name, labelLength)
		}
	}
	for _, t := range tables {
		if d := t.declared(names); d.Name != "" && d.Fields != nil && !t.System && !strings.HasPrefix(t.Name, "_") {
			list = append(list, d)
		}
	}
	if list == nil {
		return nil, errNothing
	}
	return head(list, maxDeclared), nil
}))

// tablesIn reads a list of tables, bare or in an envelope.
func tablesIn(body []byte, noun string) (tables []declaredTable) {
	var envelope map[string]jsonfile.Raw
	if jsonfile.Decode(body, "", &envelope) == nil {
		for _, key := range []string{"items", "data", "results", noun} {
			if list, ok := envelope[key]; ok {
				body = list
			}
		}
	}
	if jsonfile.Decode(body, "", &tables) != nil {
		return nil
	}
	return tables
}

func (t declaredTable) declared(names map[string]string) Declared {
	d := Declared{Name: clip(t.Name, labelLength)}
	for _, columns := range [][]declaredColumn{t.Fields, t.Schema, t.Columns} {
		for _, c := range head(columns, maxFields) {
			f := DeclaredField{Name: clip(c.Name, labelLength), Type: clip(c.Type, 40), Required: c.Required, Many: c.MaxSelect > 1, Target: names[c.Target]}
			for _, value := range c.Values {
				text, _ := value.(string)
				f.Values = appendNew(f.Values, clip(text, 40), maxOptions)
			}
			if f.Name != "" && f.Type != "" && !c.Hidden {
				d.Fields = append(d.Fields, f)
			}
		}
	}
	return d
}
