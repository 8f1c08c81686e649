package react

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/fold"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// value writes a value. With hasWords, the site's name and phone number in it come from site.ts.
func (m *module) value(v view.Value, hasWords bool) tsx.Expr {
	switch v.Type {
	case view.String:
		if !hasWords {
			return tsx.String(v.Text)
		}
		return joined(m.withFacts(v.Text))
	case view.Number:
		n, _ := strconv.ParseFloat(v.Text, 64) // we wrote it
		return tsx.Number(n)
	case view.True:
		return tsx.True
	case view.Icon:
		if v.Nodes == nil {
			return tsx.Ref{Name: v.Text, From: "lucide-react"}
		}
		m.icons[v.Text] = v.Nodes[0]
		return tsx.Ref{Name: v.Text, From: "~/components/icons"}
	case view.Markup:
		return m.fragment(v.Nodes)
	case view.Body:
		return m.fragment(v.Prose())
	case view.Chart:
		return m.chartData(v.Chart)
	case view.Ref:
		return m.field(v.Field)
	case view.Entries:
		return m.entriesOf(v)
	case view.Live:
		return m.live(v.Live)
	case view.Either:
		return tsx.Either{m.value(v.Parts[0], hasWords), m.value(v.Parts[1], hasWords)}
	case view.Lookup:
		return m.lookup(v)
	case view.Classes:
		if rest := v.Parts[1]; rest.Field == nil || rest.Type == view.Lookup || m.isOptional(rest.Field) {
			return tsx.Call{Func: tsx.Ref{Name: "clsx", From: "clsx"}, Args: []tsx.Expr{m.value(v.Parts[0], false), m.value(rest, false)}}
		}
		return tsx.Template{tsx.String(v.Parts[0].Text + " "), m.value(v.Parts[1], false)}
	}
	var parts []tsx.Expr
	for _, part := range v.Parts {
		switch {
		case part.Type == view.String && hasWords:
			parts = append(parts, m.withFacts(part.Text)...)
		case part.Type == view.Ref && m.mayBeMissing(part.Field): // a template would say "undefined"
			parts = append(parts, tsx.Sequence{m.field(part.Field), tsx.Code(` ?? ""`)})
		default:
			parts = append(parts, m.value(part, hasWords))
		}
	}
	return joined(parts)
}

// lookup declares a variant's table of classes, and reads from it.
func (m *module) lookup(v view.Value) tsx.Expr {
	if m.constants[v.Text] == "" {
		table := tsx.Object{}
		for _, name := range slices.Sorted(maps.Keys(v.Cases.Classes)) {
			if classes := v.Cases.Classes[name]; classes != "" {
				table = append(table, tsx.Property{Key: name, Value: tsx.String(classes)})
			}
		}
		field := strings.Join(naming.Words(v.Field.Name), " ")
		m.constants[v.Text] = m.values.Take(naming.Within("classes", field, v.Cases.Part, naming.Join(v.Cases.Part, field))[1:]...)
		m.Const("const "+m.constants[v.Text], tsx.Code("Record<string, string>"), table)
	}
	key := m.field(v.Field)
	if m.isOptional(v.Field) {
		key = tsx.Sequence{key, tsx.Code(` ?? "default"`)}
	}
	return tsx.Index{Of: tsx.Code(m.constants[v.Text]), Key: key}
}

func joined(parts []tsx.Expr) tsx.Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return tsx.Template(parts)
}

func (m *module) field(f *view.Field) tsx.Expr {
	variable := m.variables[f.Owner]
	access := tsx.Code(variable + "." + f.Name)
	switch {
	case variable == "" && f.Type == view.Icon:
		return tsx.Code(naming.Pascal(f.Name))
	case variable == "":
		return tsx.Code(f.Name)
	case m.isHTML(f):
		return tsx.Element{Tag: widget("Html"), Children: []tsx.Expr{access}}
	case isScalar(f.Owner) && (m.entries[f.Owner] == nil || m.entries[f.Owner].Shape != f.Owner):
		return tsx.Code(variable)
	}
	return access
}

// chart names a chart's data.
func (m *module) chart(chart *pagetree.ChartData, at *view.Node) tsx.Expr {
	phrases := naming.Within("chart", append([]string{naming.OfText(chart.Series[0].Name, m.OnlyCommon)}, fold.ScopesOf(at, m.OnlyCommon)...)...)
	name := m.values.Take(append(phrases[1:], "chart")...)
	m.Const("const "+name, tsx.Ref{Name: "ChartData", From: "~/components/ui/Chart", Type: true}, m.chartData(chart))
	return tsx.Code(name)
}

func (m *module) chartData(chart *pagetree.ChartData) tsx.Expr {
	var series tsx.Array
	for _, s := range chart.Series {
		values, colours := tsx.Array{}, slices.Clone(s.Colors)
		for _, value := range s.Values {
			values = append(values, tsx.Number(math.Round(value*1000)/1000))
		}
		for i, text := range colours {
			if c, ok := colour.Parse(text); ok {
				colours[i] = cmp.Or(m.tokenOf(c), c.Hex())
			} else {
				colours[i] = "currentColor"
			}
		}
		kind := chart.Type
		if slices.Contains([]string{"line", "area", "bar"}, s.Type) {
			kind = s.Type
		}
		series = append(series, tsx.Object{{Key: "name", Value: tsx.String(s.Name)}, {Key: "type", Value: tsx.String(kind)}, {Key: "values", Value: values}, {Key: "colors", Value: stringsOf(colours)}})
	}
	data := tsx.Object{{Key: "labels", Value: stringsOf(chart.Labels)}, {Key: "series", Value: series}}
	for _, flag := range []struct {
		name string
		isOn bool
	}{{"axes", chart.Axes}, {"legend", chart.Legend}, {"stacked", chart.Stacked}, {"horizontal", chart.Horizontal}} {
		if flag.isOn {
			data = append(data, tsx.Property{Key: flag.name, Value: tsx.True})
		}
	}
	return data
}

func (m *module) tokenOf(c colour.Colour) string {
	for _, token := range m.Sheets.Tokens {
		if token.Value == c.Hex() {
			return "var(" + token.Name + ")"
		}
	}
	return ""
}

// structuredData writes JSON-LD as a constant of src/structuredData.ts, once for all the pages that have it.
func (m *module) structuredData(v view.Value) tsx.Expr {
	var data any
	if v.Type != view.String || json.Unmarshal([]byte(v.Text), &data) != nil {
		return m.value(v, false)
	}
	kind := ""
	if object, isObject := data.(map[string]any); isObject {
		kind, _ = object["@type"].(string)
	}
	home := m.schemas
	if home.constants[v.Text] == "" {
		home.constants[v.Text] = home.values.Take(naming.Within(naming.Join(strings.Join(naming.Words(kind), " "), "data"), m.owner)...)
		home.Const("export const "+home.constants[v.Text], nil, home.literal(data))
	}
	return tsx.Ref{Name: home.constants[v.Text], From: "~/structuredData"}
}

func (m *module) literal(data any) tsx.Expr {
	switch data := data.(type) {
	case string:
		return joined(m.withFacts(data))
	case float64:
		return tsx.Number(data)
	case bool:
		return tsx.Code(strconv.FormatBool(data))
	case []any:
		list := tsx.Array{}
		for _, item := range data {
			list = append(list, m.literal(item))
		}
		return list
	case map[string]any:
		object := tsx.Object{}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			object = append(object, tsx.Property{Key: key, Value: m.literal(data[key])})
		}
		return object
	}
	return tsx.Code("null")
}
