package tsx

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// File is a module in the making.
type File struct {
	// Path is under src/, with its extension. A file elsewhere imports nothing by "~/", and needs none.
	Path string
	// Directive is such as "use client", or "".
	Directive  string
	imports    map[string]map[string]Ref
	statements []Doc
}

// Field is a member of an object type, or a parameter of a component.
type Field struct {
	Name     string
	Type     Expr
	Optional bool
	// Default is a parameter's value where none is given, or nil.
	Default Expr
}

// Use imports a name.
func (f *File) Use(r Ref) {
	if r.From == "" || r.From == "~/"+strings.TrimSuffix(f.Path, path.Ext(f.Path)) {
		return
	}
	if f.imports == nil {
		f.imports = map[string]map[string]Ref{}
	}
	if f.imports[r.From] == nil {
		f.imports[r.From] = map[string]Ref{}
	}
	f.imports[r.From][r.Name] = r
}

// Imports lists the modules that the file uses so far.
func (f *File) Imports() []string { return slices.Sorted(maps.Keys(f.imports)) }

// Empty reports whether nothing has been written.
func (f *File) Empty() bool { return len(f.statements) == 0 }

// Comment puts a line of our own words above the latest statement.
func (f *File) Comment(text string) {
	last := &f.statements[len(f.statements)-1]
	*last = concat{"/** " + text + " */", hardline, *last}
}

// Line adds a statement of our own, on one line.
func (f *File) Line(parts ...Expr) { f.statements = append(f.statements, concat(docs(f, parts))) }

// Lines adds statements with no empty line between them. Each gets its semicolon.
func (f *File) Lines(statements ...Expr) {
	f.statements = append(f.statements, concat{join(concat{";", hardline}, docs(f, statements)), ";"})
}

// Const adds a constant. Its declaration is "const name" or "export const name"; typ may be nil.
func (f *File) Const(declaration string, typ, value Expr) {
	left := concat{declaration}
	if typ != nil {
		left = append(left, ": ", typ.doc(f))
	}
	f.statements = append(f.statements, concat{assigned(f, append(left, " ="), value), ";"})
}

// Type adds an object type. Its declaration is "type Name" or "export type Name".
func (f *File) Type(declaration string, fields []Field) {
	f.Const(declaration, nil, TypeLiteral{Fields: fields})
}

// TypeLiteral is an object type, with a line for each field. It extends Base unless that is nil.
type TypeLiteral struct {
	Base   Expr
	Fields []Field
}

func (t TypeLiteral) doc(f *File) Doc {
	members := make([]Doc, len(t.Fields))
	for i, field := range t.Fields {
		key := field.Name + ":"
		if field.Optional {
			key = field.Name + "?:"
		}
		if union, ok := field.Type.(Union); ok {
			members[i] = concat{key, union.doc(f), ";"}
		} else {
			members[i] = concat{key + " ", field.Type.doc(f), ";"}
		}
	}
	literal := concat{"{", indent(hardline, join(hardline, members)), hardline, "}"}
	if t.Base != nil {
		return concat{t.Base.doc(f), " & ", literal}
	}
	return literal
}

// Component adds a function component, whose declaration is such as "export function Card". With props,
// its parameter has the type Props. The statements come before its return.
func (f *File) Component(declaration string, props []Field, body Expr, statements ...Expr) {
	head := concat{declaration + "("}
	if len(props) > 0 {
		names := make([]Doc, len(props))
		for i, prop := range props {
			if names[i] = prop.Name; prop.Default != nil {
				names[i] = concat{prop.Name + " = ", prop.Default.doc(f)}
			}
		}
		head = append(head, bracketed("{", space, names, "}"), ": Props")
	}
	var before concat
	for _, statement := range statements {
		before = append(before, statement.doc(f), hardline, hardline)
	}
	f.statements = append(f.statements, concat{head, ") {", indent(hardline, before, "return ", parenthesized(body.doc(f)), ";"), hardline, "}"})
}

// Wrapper adds a function component that takes its props whole.
func (f *File) Wrapper(declaration string, body Expr) {
	f.statements = append(f.statements, concat{declaration + "(props: Props) {", indent(hardline, "return ", parenthesized(body.doc(f)), ";"), hardline, "}"})
}

// Bytes returns the module's source.
func (f *File) Bytes() []byte {
	var imports []Doc
	modules := f.Imports()
	slices.SortStableFunc(modules, func(a, b string) int { return strings.IndexByte("~.", a[0]) - strings.IndexByte("~.", b[0]) })
	for _, module := range modules {
		imports = append(imports, f.importOf(module))
	}
	parts := f.statements
	if len(imports) > 0 {
		parts = slices.Insert(slices.Clone(parts), 0, Doc(join(hardline, imports)))
	}
	if f.Directive != "" {
		parts = slices.Insert(slices.Clone(parts), 0, Doc(Quote(f.Directive)+";"))
	}
	return []byte(Print(concat{join(concat{hardline, hardline}, parts), hardline}))
}

func (f *File) importOf(module string) Doc {
	refs := f.imports[module]
	from := " from " + Quote(module) + ";"
	onlyTypes := !slices.ContainsFunc(slices.Collect(maps.Values(refs)), func(r Ref) bool { return !r.Type })
	var names []Doc
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		switch r := refs[name]; {
		case name == "":
			return "import " + Quote(module) + ";"
		case r.Default:
			return "import " + name + from
		case r.Namespace:
			return "import * as " + name + from
		case r.Type && !onlyTypes:
			name = "type " + name
		}
		names = append(names, name)
	}
	keyword := "import "
	if onlyTypes {
		keyword = "import type "
	}
	if len(names) == 1 {
		return concat{keyword + "{ ", names[0], " }" + from}
	}
	return concat{keyword, bracketed("{", space, names, "}"), from}
}
