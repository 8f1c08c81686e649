package react

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/prose"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func wordsOf(c *view.Collection) string { return strings.ReplaceAll(c.Name, "-", " ") }

func entryType(c *view.Collection) string { return naming.Pascal(wordsOf(c) + " entry") }

func entryProp(c *view.Collection) tsx.Field {
	return tsx.Field{Name: "entry", Type: tsx.Ref{Name: entryType(c), From: "~/content/collections", Type: true}}
}

// printCollections writes each entry's file, the schemas that check them, and the lists that pages show.
func (p *printer) printCollections() {
	schemas, lists := p.newModule("content/collections.ts"), p.newModule("content/lists.ts")
	var table tsx.Object
	declared := map[string]string{}
	for _, page := range p.Pages {
		c := page.Collection
		if c == nil {
			continue
		}
		schema, pattern := naming.Camel(wordsOf(c)+" schema"), PatternOf(c)
		schemas.Const("const "+schema, nil, schemas.schemaOf(c.Shape, c, declared))
		schemas.Line(tsx.Code("export type " + entryType(c) + " = Entry<typeof " + schema + ">;"))
		table = append(table, tsx.Property{Key: c.Name, Value: tsx.Object{{Key: "path", Value: tsx.String(pattern)}, {Key: "schema", Value: tsx.Code(schema)}}})
		p.printEntries(c, pattern)
		if len(c.Listed) > 0 {
			lists.printList(c)
		}
	}
	if table == nil {
		return
	}
	schemas.Line(tsx.Code("type Entry<Schema> = z.infer<Schema> & { path: string; body: string };"))
	schemas.Const("export const collections", nil, table)
	schemas.Comment("An entry's address has its file's name for [slug], unless it gives a `path`.")
	if p.add(schemas.File); !lists.Empty() {
		p.add(lists.File)
	}
}

func (m *module) printList(c *view.Collection) {
	sorted, kind := tsx.Ref{Name: "sorted", From: "~/content/sorted"}, tsx.Ref{Name: entryType(c), From: "~/content/collections", Type: true}
	if m.Framework == Next {
		entries := tsx.Call{Func: tsx.Generic{Base: tsx.Ref{Name: "entriesOf", From: "~/content/entries"}, Arg: kind}, Args: []tsx.Expr{tsx.String(c.Name)}}
		m.Const("export const "+naming.Camel(wordsOf(c)), nil, tsx.Call{Func: sorted, Args: []tsx.Expr{entries}})
		return
	}
	var names []string
	for _, f := range append([]*view.Field{c.Path, c.Date, c.Order}, c.Listed...) {
		if f != nil && !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
	}
	files := naming.Camel(wordsOf(c) + " files")
	options := tsx.Object{{Key: "eager", Value: tsx.True}, {Key: "import", Value: tsx.String("default")}, {Key: "query", Value: tsx.String("?fields=" + strings.Join(names, ","))}}
	glob := tsx.Generic{Base: tsx.Code("import.meta.glob"), Arg: kind}
	m.Const("const "+files, nil, tsx.CallWith{Func: glob, Before: []tsx.Expr{tsx.String("./" + c.Name + "/**/*.md")}, Arg: options})
	m.Comment("Only the named fields are loaded. Add one there to show it in a list.")
	m.Const("export const "+naming.Camel(wordsOf(c)), nil, tsx.Call{Func: sorted, Args: []tsx.Expr{tsx.Code(files)}})
}

// schemaOf writes a shape's schema. declared has the names of the lists' schemas so far, by their keys.
func (m *module) schemaOf(shape *view.Shape, c *view.Collection, declared map[string]string) tsx.Expr {
	z := tsx.Chain{Head: tsx.Ref{Name: "z", From: "zod"}}
	var fields tsx.Object
	for _, f := range shape.Fields {
		schema := z.Then(cmp.Or(map[view.Type]string{view.Number: "number", view.True: "boolean", view.Chart: "any"}[f.Type], "string"))
		switch {
		case f.Type == view.Body:
			continue
		case f.IsKeyword:
			schema = z.Then("any")
		case f.Type == view.List && (isScalar(f.Item) || len(f.Item.Fields) == 0):
			schema = z.Then("array", tsx.Code("z."+scalarType(f.Item)+"()"))
		case f.Type == view.List:
			item := m.schemaOf(f.Item, c, declared)
			key := tsx.Key(item)
			if declared[key] == "" {
				declared[key] = m.values.Take(naming.Within(naming.Join(f.Item.Name, "schema"), strings.Join(naming.Words(f.Name), " "), wordsOf(c))...)
				m.Const("const "+declared[key], nil, item)
			}
			schema = z.Then("array", tsx.Code(declared[key]))
		}
		const line = 52 // a longer default reads better as a constant
		usual := usualValue(c, f)
		if text, isText := usual.(tsx.String); isText {
			usual = tsx.String(m.quoteFacts(string(text)))
		}
		if text, isText := usual.(tsx.String); isText && len(f.Name)+len(text) < line && !strings.ContainsAny(string(text), "\"\\\n") {
			schema = schema.Then("default", text)
		} else if usual != nil {
			name := m.values.Take(naming.Within(naming.Join("usual", strings.Join(naming.Words(f.Name), " ")), wordsOf(c))...)
			m.Const("const "+name, nil, usual)
			schema = schema.Then("default", tsx.Code(name))
		} else if f.Optional || f == c.Path {
			schema = schema.Then("optional")
		}
		fields = append(fields, tsx.Property{Key: f.Name, Value: schema})
	}
	return tsx.CallWith{Func: tsx.Ref{Name: "z", From: "zod", After: ".object"}, Arg: fields}
}

// usualValue is the text or list that most entries have for a field, or nil.
// It is the default, so that it stands once, and a new entry looks like the others.
func usualValue(c *view.Collection, f *view.Field) tsx.Expr {
	isText := f.Optional && !f.IsKeyword && (f.Type == view.String || f.Type == view.Markup) && f.Name != "description"
	counts, isList := map[string]int{}, true
	for _, entry := range c.Entries {
		isList = isList && entry.Record[f].Type == view.List
	}
	if !isText && !isList {
		return nil
	}
	for _, entry := range c.Entries {
		if value := entry.Record[f]; value.Type != view.Absent {
			written := yamlOf(value, f)
			literal := literalOf(written)
			key := tsx.Key(literal)
			if counts[key]++; counts[key] > 1 && counts[key]*2 > len(c.Entries) && (written.Value != "" || len(written.Content) > 0) {
				return literal
			}
		}
	}
	return nil
}

// literalOf writes a value of front matter as code.
func literalOf(n *yaml.Node) tsx.Expr {
	switch {
	case n.Kind == yaml.SequenceNode:
		items := tsx.Array{}
		for _, item := range n.Content {
			items = append(items, literalOf(item))
		}
		return items
	case n.Kind == yaml.MappingNode:
		fields := tsx.Object{}
		for pair := range slices.Chunk(n.Content, 2) {
			fields = append(fields, tsx.Property{Key: pair[0].Value, Value: literalOf(pair[1])})
		}
		return fields
	case n.ShortTag() == "!!bool":
		return tsx.Code(strconv.FormatBool(n.Value == "true"))
	}
	if number, err := strconv.ParseFloat(n.Value, 64); err == nil && n.ShortTag() != "!!str" {
		return tsx.Number(number)
	}
	return tsx.String(n.Value)
}

// PatternOf is the address of a collection's entries, with [slug] for what differs.
func PatternOf(c *view.Collection) string {
	folder, ends := c.Pages()[0].Source.Path, map[string]int{}
	commonest := ""
	for _, entry := range c.Pages() {
		route := entry.Source.Path
		for !strings.HasPrefix(route, folder) || !strings.HasSuffix(folder, "/") {
			folder = folder[:len(folder)-1]
		}
		end := path.Ext(route)
		if strings.HasSuffix(route, "/") {
			end = "/"
		} else if !strings.HasPrefix(end, ".htm") && end != ".php" {
			end = ""
		}
		if ends[end]++; ends[end] > ends[commonest] {
			commonest = end
		}
	}
	return folder + "[slug]" + commonest
}

func (p *printer) printEntries(c *view.Collection, pattern string) {
	folder, end, _ := strings.Cut(pattern, "[slug]")
	taken, usual := map[string]bool{}, map[*view.Field]string{}
	for _, f := range c.Shape.Fields {
		usual[f] = tsx.Key(usualValue(c, f))
	}
	for _, entry := range c.Entries {
		route := entry.Source.Path
		slug := strings.TrimSuffix(strings.TrimPrefix(route, folder), end)
		if entry.IsLink {
			slug = strings.TrimSuffix(path.Base(route), path.Ext(route))
		}
		if slug == "" || strings.HasSuffix(slug, "/") {
			slug += "index"
		}
		name := assets.SafePath(strings.NewReplacer("[", "-", "]", "-", "{", "-", "}", "-", "(", "-", ")", "-").Replace(slug))[1:]
		for base, number := name, 2; taken[strings.ToLower(name)]; number++ {
			name = base + "-" + strconv.Itoa(number)
		}
		taken[strings.ToLower(name)] = true
		front, body := &yaml.Node{Kind: yaml.MappingNode}, ""
		for _, f := range frontOrder(c.Shape.Fields) {
			switch value := entry.Record[f]; {
			case value.Type == view.Body:
				body = p.quoteFacts(prose.Markdown(value.Prose()))
			case entry.IsLink && f == c.Path:
				front.Content = append(front.Content, scalar("link"), scalar(route))
			case f.Type == view.Body, entry.IsLink && !slices.Contains(c.Listed, f) && value.Type == view.Absent:
			case usual[f] != "" && tsx.Key(literalOf(yamlOf(value, f))) == usual[f]:
			case usual[f] != "", value.Type != view.Absent && (f != c.Path || folder+name+end != route):
				front.Content = append(front.Content, scalar(f.Name), yamlOf(value, f))
			}
		}
		p.quoteFactsIn(front)
		var text bytes.Buffer
		if encoder := yaml.NewEncoder(&text); len(front.Content) > 0 {
			encoder.SetIndent(2)
			_ = encoder.Encode(front) // it holds only strings and numbers
		}
		p.files["src/content/"+c.Name+"/"+name+".md"] = []byte("---\n" + text.String() + "---\n\n" + body)
	}
}

// frontOrder puts first what a writer looks for.
func frontOrder(fields []*view.Field) []*view.Field {
	place := func(f *view.Field) int {
		if i := slices.Index([]string{"title", "date", "path", "order", "description"}, f.Name); i >= 0 {
			return i
		}
		return 10 + int(f.Type)
	}
	return slices.SortedStableFunc(slices.Values(fields), func(a, b *view.Field) int { return place(a) - place(b) })
}

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "")}
}

func yamlOf(v view.Value, f *view.Field) *yaml.Node {
	switch {
	case v.Type == view.True:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "true"}
	case v.Type == view.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text}
	case v.Type == view.Chart:
		n := &yaml.Node{}
		_ = n.Encode(v.Chart) // it holds only strings and numbers
		return n
	case f.Type == view.Markup || f.Type == view.Icon:
		if v.Type != view.String {
			v.Text = "" // an icon's name
		}
		return scalar(prose.HTML([]*view.Node{view.NewText(v)}))
	case v.Type != view.List:
		return scalar(v.Text)
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for i, record := range v.Records {
		item := &yaml.Node{Kind: yaml.MappingNode}
		for _, field := range f.Item.Fields {
			if record[field].Type != view.Absent {
				item.Content = append(item.Content, scalar(field.Name), yamlOf(record[field], field))
			}
		}
		if isScalar(f.Item) {
			item = item.Content[1]
		} else if len(f.Item.Fields) == 0 {
			item = &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(i)}
		}
		list.Content = append(list.Content, item)
	}
	return list
}
