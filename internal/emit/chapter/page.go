package chapter

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How many characters of a text are shown.
const (
	nameLength     = 60
	valueLength    = 120
	sentenceLength = 600
)

// page collects blocks.
type page struct {
	*Book
	blocks []doc.Block
	// waiting are headings that nothing stands under yet. They are dropped if nothing comes.
	waiting []doc.Heading
	latest  string // the last heading
}

func (b *Book) page() *page { return &page{Book: b} }

func (p *page) add(block doc.Block) {
	for _, h := range p.waiting {
		p.blocks = append(p.blocks, h)
	}
	p.blocks, p.waiting = append(p.blocks, block), nil
}

func (p *page) heading(level int, text string) {
	p.latest = text
	p.waiting = append(slices.DeleteFunc(p.waiting, func(h doc.Heading) bool { return h.Level >= level }), doc.Heading{Level: level, Text: text})
}

func (p *page) section(id lang.ID) { p.heading(2, p.T(id)) }

func (p *page) subsection(id lang.ID) { p.heading(3, p.T(id)) }

// fold adds a section that the report keeps closed, if fill puts anything in it.
func (p *page) fold(level int, id lang.ID, fill func(*page)) {
	inner := p.page()
	if fill(inner); len(inner.blocks) > 0 {
		p.waiting = slices.DeleteFunc(p.waiting, func(h doc.Heading) bool { return h.Level >= level })
		p.add(doc.Fold{Heading: doc.Heading{Level: level, Text: p.T(id)}, Blocks: inner.blocks})
	}
}

func (p *page) say(parts ...doc.Text) {
	if text := doc.Words(parts...); len(text) > 0 {
		p.add(doc.Paragraph{Text: text})
	}
}

func (p *page) remark(id lang.ID) { p.say(doc.Muted(p.T(id))) }

func (p *page) figure(slug string, d *diagram.Diagram) {
	d.Slug, d.Title = slug, p.latest
	for i := range d.Nodes {
		n := &d.Nodes[i]
		n.Title, n.Note = cmp.Or(doc.Clean(n.Title), "-"), doc.Clean(n.Note)
		for j := range n.Fields {
			n.Fields[j].Name, n.Fields[j].Type = doc.Clean(n.Fields[j].Name), doc.Clean(n.Fields[j].Type)
		}
	}
	for i := range d.Edges {
		d.Edges[i].Label = doc.Clean(d.Edges[i].Label)
	}
	p.add(doc.Figure{Diagram: d})
}

// table adds a row for each of the first items, and names the key of blueprint.json that holds the rest.
func table[T any](p *page, columns []string, items []T, limit int, key string, row func(T) []doc.Text) {
	if len(items) == 0 {
		return
	}
	p.add(doc.Table{Head: columns, Rows: each(head(items, limit), row)})
	if rest := items[min(limit, len(items)):]; len(rest) > 0 {
		inner := p.page()
		inner.add(doc.Table{Head: columns, Rows: unfold(p.Book, rest, row)})
		inner.more(len(rest)-unfolded, key)
		p.add(doc.Rest{Pointer: p.pointer(len(rest), key), Label: p.Count("chapter.show-more", len(rest)), Blocks: inner.blocks})
	}
}

// unfold shows items that only the report has room for.
func unfold[T, U any](b *Book, items []T, show func(T) U) []U {
	defer func(was bool) { b.unfolding = was }(b.unfolding)
	b.unfolding = true
	return each(head(items, unfolded), show)
}

func (p *page) more(n int, key string) {
	if n > 0 {
		p.add(p.pointer(n, key))
	}
}

// pointer says under which key of blueprint.json the other n items are.
func (b *Book) pointer(n int, key string) doc.Paragraph {
	return doc.Paragraph{Text: doc.Words(doc.Muted(b.Count("chapter.more-in", n)), doc.Link(blueprint.File, blueprint.File), doc.Code(key))}
}

// findings adds a table of statements.
func (p *page) findings(findings []blueprint.Finding, key string) {
	columns := p.Each("chapter.finding-columns")
	table(p, columns, findings, 2*many, key, func(f blueprint.Finding) []doc.Text {
		return []doc.Text{
			doc.Strong(doc.Clip(cmp.Or(p.Pick(f.Label, f.LabelJA), f.Key), nameLength)), doc.Badge(p.Term(f.Status), f.Status),
			p.Statement(f), doc.Muted(p.owasp(f.OWASP)), p.Basis(f.Refs),
		}
	})
}

const owaspNames lang.Table = "owasp"

// owasp words a category such as "A03:2021 Injection".
func (b *Book) owasp(category string) string {
	if code, _, _ := strings.Cut(category, " "); owaspNames.Has(code) {
		return code + " " + owaspNames.Say(code).In(b.Lang)
	}
	return category
}

// gaps says what was not seen of the named sections, unless a table has said so.
func (p *page) gaps(sections ...string) {
	unsaid := where(p.Records, func(r blueprint.Record) bool {
		return r.Kind == blueprint.Gap && slices.Contains(sections, r.Section) && !p.cited[r.ID]
	})
	kinds := grouped(unsaid, func(r blueprint.Record) string { return r.Reason + r.Label })
	for _, same := range head(kinds, few) {
		p.add(p.gapNote(each(same, func(r blueprint.Record) string { return r.ID })))
	}
	p.more(len(kinds)-few, "records")
}

// gapNote states the first of some gaps that have one reason, and counts the others.
func (b *Book) gapNote(ids []string) doc.Block {
	return doc.Note{Text: doc.Words(b.Statement(blueprint.Finding{Refs: ids[:1]}), b.otherGaps(ids[1:]), b.Basis(ids))}
}

func (b *Book) otherGaps(ids []string) doc.Text {
	return andMore(b, ids, " ", func(id string) doc.Text { return b.Statement(blueprint.Finding{Refs: blueprint.Refs{id}}) })
}

// andMore counts the rest of a list, which the report unfolds.
func andMore[T any](b *Book, rest []T, separator string, show func(T) doc.Text) doc.Text {
	if len(rest) == 0 {
		return nil
	}
	shown := unfold(b, rest, show)
	if beyond := len(rest) - unfolded; beyond > 0 {
		shown = append(shown, doc.Link(b.Count("chapter.and-more", beyond), blueprint.File))
	}
	return doc.More(b.Count("chapter.and-more", len(rest)), doc.Words(doc.Plain(separator), doc.Join(separator, shown...)))
}

// Basis cites the record that states an item, and shows its kind.
func (b *Book) Basis(refs blueprint.Refs) doc.Text {
	r := b.stating(refs)
	if r == nil {
		return nil
	}
	b.cite(r.ID)
	label, tone := b.Standing(r)
	return doc.Ref(label, tone, r.ID)
}

func (b *Book) cite(id string) { b.cited[id] = b.cited[id] || !b.unfolding }

// Standing names a record's kind, with an inference's confidence, and gives its class in the report.
func (b *Book) Standing(r *blueprint.Record) (label, tone string) {
	label = b.Term(string(r.Kind))
	if r.Confidence != nil {
		label += b.T("format.dot") + b.Term(r.Confidence.Level)
	}
	return label, string(classOf(r))
}

func (b *Book) stating(refs blueprint.Refs) *blueprint.Record {
	if len(refs) == 0 {
		return nil
	}
	return b.records[refs[0]]
}

func classOf(r *blueprint.Record) diagram.Class {
	switch {
	case r == nil:
		return ""
	case r.Kind == blueprint.Gap:
		return diagram.Gap
	}
	return diagram.Class(r.Kind)
}

// Statement is a finding's text, or failing that its record's.
func (b *Book) Statement(f blueprint.Finding) doc.Text {
	text, value := b.Pick(f.Text, f.TextJA), f.Value
	if r := b.stating(f.Refs); text == "" && r != nil && (value == "" || r.Kind != blueprint.Fact) {
		text, value = r.Sentence(b.Lang), cmp.Or(value, Compact(r.Value))
	}
	if f.Quote {
		return b.quote(text, sentenceLength)
	}
	// A single word is an enum, which the sentence says better.
	if text != "" && (strings.Contains(text, value) || strings.Trim(value, "abcdefghijklmnopqrstuvwxyz_-") == "") {
		value = ""
	}
	return doc.Words(doc.Plain(doc.Clip(text, sentenceLength)), code(value))
}

// Compact is a JSON value on one line, and a string without its quotes.
func Compact(value jsonfile.Raw) string {
	var text string
	if len(value) == 0 || jsonfile.Decode(value, "", &text) == nil {
		return text
	}
	value = value.Clone()
	_ = value.Format(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true)) // it was parsed on the way in
	return string(value)
}

func (b *Book) quote(text string, limit int) doc.Text {
	if text = doc.Clip(text, limit); text == "" {
		return nil
	}
	return doc.Plain(b.T("format.quoted", text))
}

func code(text string) doc.Text { return doc.Code(doc.Clip(text, valueLength)) }

func name(text string) doc.Text { return doc.Plain(doc.Clip(text, nameLength)) }

func number(n int) doc.Text { return doc.Plain(lang.Number(n)) }

// listed joins the first items, and counts the rest.
func listed[T any](b *Book, items []T, limit int, show func(T) doc.Text) doc.Text {
	return joined(b, items, limit, b.T("format.comma"), show)
}

func joined[T any](b *Book, items []T, limit int, separator string, show func(T) doc.Text) doc.Text {
	first := head(items, limit)
	return doc.Words(doc.Join(separator, each(first, show)...), andMore(b, items[len(first):], separator, show))
}

// declarations shows a map as CSS or attributes would.
func declarations(values map[string]string) doc.Text {
	return doc.Words(each(slices.Sorted(maps.Keys(values)), func(key string) doc.Text {
		return code(key + ": " + tokens.Round(opaque.ReplaceAllString(values[key], "$1")))
	})...)
}

var opaque = regexp.MustCompile(`(#[0-9a-f]{6})ff\b`)

// Host is the site's host.
func (b *Book) Host() string {
	return strings.TrimPrefix(strings.TrimPrefix(b.Site.Origin, "https://"), "http://")
}

// Readable undoes a URL's percent-encoding where that gives text, as for a Japanese path.
func Readable(address string) string {
	if text, err := url.PathUnescape(address); err == nil && utf8.ValidString(text) && !strings.ContainsAny(text, " \t\r\n") {
		return text
	}
	return address
}

// address shows a URL, and one of the site as its path.
func (b *Book) address(absolute string) doc.Text { return code(b.local(absolute)) }

func (b *Book) local(absolute string) string {
	if path, ok := strings.CutPrefix(absolute, b.Site.Origin+"/"); ok {
		absolute = "/" + path
	}
	return Readable(absolute)
}

func (b *Book) route(screenID string) doc.Text {
	if s := b.screens[screenID]; s != nil {
		return code(b.routeOf(s))
	}
	return code(screenID)
}

// routeOf names a screen by its route or, where that does not tell it from others, by its own path.
func (b *Book) routeOf(s *blueprint.Screen) string {
	if s.Route == anyRoute || b.routes[s.Route] > 1 {
		return b.local(s.URL)
	}
	return Readable(s.Route)
}

// anyRoute is the pattern of pages whose paths have nothing in common.
const anyRoute = "/*"
