package react

import (
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// dataWidgets are those of components/data, which call the API.
var dataWidgets = []string{"RecordList", "RecordView", "RecordLink", "RecordField", "RecordTotal", "RecordForm", "LoginForm", "ActionButton"}

// withRecord writes a RecordList or a RecordView, whose child is a function of the record.
func (m *module) withRecord(n *view.Node) tsx.Element {
	r := n.Gives()
	e := tsx.Element{Tag: widget(n.Tag), Attrs: m.attrs(n)}
	outer, variable := m.inHand[r], m.variableFor(r.One)
	m.inHand[r] = variable
	body := m.fragment(n.Children)
	if n.Is("RecordList") {
		if body.Tag == nil {
			body.Tag = tsx.Ref{Name: "Fragment", From: "react"}
		}
		body.Attrs = append([]tsx.Attr{{Name: "key", Value: tsx.Member(variable, r.ID.Key)}}, body.Attrs...)
	}
	m.inHand[r] = outer
	e.Children = []tsx.Expr{tsx.Arrow{Params: variable, Body: body}}
	return e
}

// live writes a value that comes from the API. A text is a string.
func (m *module) live(l *dom.Live) tsx.Expr {
	if m.Framework == Next {
		m.Directive = useClient // a function cannot go from the server to the browser
	}
	switch l.Kind {
	case dom.Function:
		return client.Function(l.Resource, l.Operation)
	case dom.Finder:
		return client.Finder(l.Resource)
	case dom.Shape:
		return client.Shape(l.Resource)
	case dom.Seeds:
		return client.Seeds(l.Resource)
	case dom.LogOut:
		return tsx.Ref{Name: "logOut", From: "~/api/session"}
	case dom.SignUp:
		return tsx.Ref{Name: "signUp", From: "~/api/session"}
	case dom.Removal:
		return tsx.Arrow{Body: tsx.Call{Func: client.Function(l.Resource, plan.Delete), Args: []tsx.Expr{tsx.Member(m.inHand[l.Resource], l.Resource.ID.Key)}}}
	case dom.Query:
		return m.query(l)
	}
	var parts tsx.Template
	for _, piece := range l.Pieces {
		part := m.piece(l.Resource, piece)
		if piece.Column != nil && piece.Cases == nil && mayBeAbsent(piece) {
			part = tsx.Either{part, tsx.String("")}
		}
		parts = append(parts, part)
	}
	if only := l.Pieces[0]; len(parts) == 1 && (only.Cases != nil || only.Column.Shape.Type.Family() == blueprint.TypeString) {
		return parts[0]
	}
	return parts
}

func (m *module) query(l *dom.Live) (query tsx.Object) {
	for _, filter := range l.Filters {
		value := tsx.Literal(filter.Value)
		if parent := filter.Column.Refers; filter.InHand {
			value = tsx.Member(m.inHand[parent], parent.ID.Key)
		}
		query = append(query, tsx.Property{Key: filter.Column.Key, Value: value})
	}
	if l.Limit > 0 {
		query = append(query, tsx.Property{Key: "limit", Value: tsx.Number(l.Limit)})
	}
	return query
}

// liveText writes a text among an element's children.
func (m *module) liveText(l *dom.Live) (parts []tsx.Expr) {
	for _, piece := range l.Pieces {
		if piece.Column == nil {
			parts = append(parts, tsx.Words(piece.Text))
		} else {
			parts = append(parts, m.piece(l.Resource, piece))
		}
	}
	return parts
}

func mayBeAbsent(piece dom.Piece) bool {
	return piece.Column.Nullable || piece.Path != nil || (piece.Format >= dom.Grouped && piece.Format <= dom.Cents)
}

var formatters = map[dom.Format]string{dom.Grouped: "formatNumber", dom.Money: "formatNumber", dom.Cents: "formatCents", dom.Stars: "formatStars", dom.Date: "formatDate", dom.Ago: "formatAgo"}

func (m *module) piece(r *plan.Resource, piece dom.Piece) tsx.Expr {
	if piece.Column == nil {
		return tsx.String(piece.Text)
	}
	field, isUnsure := string(tsx.Member(m.inHand[r], piece.Column.Key)), piece.Column.Nullable
	for _, key := range piece.Path {
		step := string(tsx.Member("", key))
		if key == "" {
			step = "[0]"
		}
		if isUnsure {
			step = "?." + strings.TrimPrefix(step, ".")
		}
		field, isUnsure = field+step, true
	}
	slice := ".slice"
	if isUnsure {
		slice = "?.slice"
	}
	switch args := []tsx.Expr{tsx.Code(field)}; {
	case piece.Cases != nil:
		return choice(tsx.Code(field), piece)
	case piece.Format == dom.Day:
		return tsx.Code(field + slice + "(0, 10)")
	case piece.Format == dom.Clock:
		return tsx.Code(field + slice + "(11, 19)")
	case piece.Format == dom.InPath:
		return tsx.Call{Func: tsx.Code("encodeURIComponent"), Args: args}
	case piece.Format == dom.Money:
		return tsx.Call{Func: tsx.Ref{Name: formatters[piece.Format], From: "~/lib/format"}, Args: append(args, tsx.Number(2))}
	case piece.Format != dom.AsItIs:
		return tsx.Call{Func: tsx.Ref{Name: formatters[piece.Format], From: "~/lib/format"}, Args: args}
	}
	return tsx.Code(field)
}

// choice writes the text for each value of a flag or an enum.
func choice(field tsx.Code, piece dom.Piece) tsx.Expr {
	if piece.Column.Is(blueprint.TypeBoolean) {
		return tsx.Ternary{If: field, Then: tsx.String(piece.Cases["true"]), Else: tsx.String(piece.Cases["false"])}
	}
	var cases tsx.Object
	for _, value := range slices.Sorted(maps.Keys(piece.Cases)) {
		cases = append(cases, tsx.Property{Key: value, Value: tsx.String(piece.Cases[value])})
	}
	return tsx.Hug{Func: tsx.Ref{Name: "pick", From: "~/lib/format"}, Args: []tsx.Expr{field, cases}}
}
