package lang

import (
	"go/ast"
	"go/constant"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	moduleRoot = "../.."
	unknown    = -1
)

// use is a place that names a message, with the number of arguments that it passes, or unknown.
type use struct {
	id    ID
	place string
	args  int
}

func TestEveryMessageIsUsedAndEveryUseHasItsMessage(t *testing.T) {
	english := messages(English)
	uses, tables := usesInGo(t)
	used := map[ID]bool{}
	for _, u := range slices.Concat(uses, usesInTemplates(t)) {
		m, ok := english[u.id]
		if used[u.id] = true; !ok {
			t.Errorf("%s: there is no message %s", u.place, u.id)
		} else if want := len(placeholders(m.Other)); u.args != unknown && u.args != want {
			t.Errorf("%s: %s takes %d arguments, and gets %d", u.place, u.id, want, u.args)
		}
	}
	for table := range tables {
		if len(catalogue(English, table)) == 0 {
			t.Errorf("there is no table %s", table)
		}
	}
	for id := range english {
		if subject, _, _ := strings.Cut(string(id), "."); !used[id] && !tables[subject] {
			t.Errorf("%s is not used", id)
		}
	}
}

func isOurs(t types.Type, name string) bool {
	return t != nil && strings.HasSuffix(types.Unalias(t).String(), "/internal/lang."+name) && t.Underlying() == types.Typ[types.String]
}

// usesInGo finds the constants of type ID and Table in the module.
func usesInGo(t *testing.T) (uses []use, tables map[string]bool) {
	loaded, err := packages.Load(&packages.Config{Dir: moduleRoot, Mode: packages.LoadSyntax}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the module does not load: ", err)
	}
	tables = map[string]bool{}
	for _, p := range loaded {
		args := argumentCounts(p)
		for expr, v := range p.TypesInfo.Types {
			if v.Value == nil || v.Value.Kind() != constant.String || constant.StringVal(v.Value) == "" {
				continue
			}
			switch text := constant.StringVal(v.Value); {
			case isOurs(v.Type, "Table"):
				tables[text] = true
			case isOurs(v.Type, "ID"):
				u := use{ID(text), p.Fset.Position(expr.Pos()).String(), unknown}
				if n, ok := args[expr]; ok {
					u.args = n
				}
				uses = append(uses, u)
			}
		}
	}
	return uses, tables
}

// argumentCounts gives, for the ID in each call of a function that ends in (ID, ...any), how many arguments follow it.
func argumentCounts(p *packages.Package) map[ast.Expr]int {
	counts := map[ast.Expr]int{}
	for expr := range p.TypesInfo.Types {
		call, ok := expr.(*ast.CallExpr)
		if !ok || call.Ellipsis.IsValid() {
			continue
		}
		f, ok := p.TypesInfo.TypeOf(call.Fun).(*types.Signature)
		if !ok || !f.Variadic() || f.Params().Len() < 2 {
			continue
		}
		at := f.Params().Len() - 2
		if isOurs(f.Params().At(at).Type(), "ID") && types.IsInterface(f.Params().At(at+1).Type().(*types.Slice).Elem()) {
			counts[call.Args[at]] = len(call.Args) - at - 1
		}
	}
	return counts
}

var templateCall = regexp.MustCompile(`\.(?:T|Count|Each) "([^"]*)"`)

func usesInTemplates(t *testing.T) (uses []use) {
	err := filepath.WalkDir(filepath.Join(moduleRoot, "internal"), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || !slices.Contains([]string{".html", ".tmpl"}, filepath.Ext(path)) {
			return err
		}
		source, err := os.ReadFile(path)
		for _, m := range templateCall.FindAllSubmatch(source, -1) {
			uses = append(uses, use{ID(m[1]), path, unknown})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}
