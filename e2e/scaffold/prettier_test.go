package scaffold_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Where a space goes decides how Prettier breaks an element, and real pages have every order.
func TestPrettierKeepsEveryOrderOfChildren(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	file := &tsx.File{Path: "orders.tsx"}
	for i := range 300 {
		element := tsx.Element{Tag: tsx.Code("p")}
		for range 1 + random.IntN(3) {
			space := func() string { return strings.Repeat(" ", random.IntN(2)) }
			word := strings.Repeat("word", 1+random.IntN(5))
			children := []tsx.Expr{tsx.Text(space() + word + space()), tsx.Code(word), tsx.Element{Tag: tsx.Code("b"), Children: []tsx.Expr{tsx.Text(word)}}}
			element.Children = append(element.Children, children[random.IntN(len(children))])
		}
		file.Component(fmt.Sprint("export function Order", i), nil, element)
	}
	prettier := exec.Command(filepath.Join(harness.NodeModules(t), ".bin", "prettier"), "--parser", "typescript")
	prettier.Stdin = bytes.NewReader(file.Bytes())
	formatted, err := prettier.Output()
	if err != nil {
		t.Fatal(err)
	}
	ours := strings.Split(string(file.Bytes()), "export ")
	for i, theirs := range strings.Split(string(formatted), "export ") {
		if ours[i] != theirs {
			t.Errorf("we write\n%s\nand Prettier\n%s", ours[i], theirs)
		}
	}
}
