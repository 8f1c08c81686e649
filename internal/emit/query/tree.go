package query

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// treeFiles are the files that a query beginning with each word reads.
var treeFiles = map[string]string{"outline": pagetree.OutlineFile, "tree": pagetree.File}

// subtree is a node and what is under it, with the styles that those have, by index.
type subtree struct {
	Nodes  []*pagetree.Node          `json:"nodes"`
	Styles map[string]snapshot.Style `json:"styles"`
}

// inTree answers outline.SCREEN, tree.SCREEN and tree.SCREEN.n12. Without a screen it takes the first.
func (s *source) inTree(kind string, steps []string) (found any, name string, rest []string, err error) {
	i := slices.IndexFunc(s.Screens, func(screen blueprint.Screen) bool { return len(steps) > 0 && screen.ID == steps[0] })
	if i >= 0 {
		steps = steps[1:]
	}
	if len(s.Screens) == 0 || s.Screens[max(i, 0)].Tree == nil || !filepath.IsLocal(s.Screens[max(i, 0)].ID) {
		return nil, "", nil, command.Hint(fmt.Errorf("that screen has no %s", kind), "extract the site again with --refresh, where a browser is installed")
	}
	id := s.Screens[max(i, 0)].ID
	name = kind + "." + id
	data, err := os.ReadFile(filepath.Join(s.outDir, "screens", id, treeFiles[kind]))
	if err != nil {
		return nil, "", nil, command.Hint(err, "write the documents first, with doc-emit --extraction")
	}
	if kind == "outline" {
		return strings.Split(strings.TrimSpace(string(data)), "\n"), name, steps, nil
	}
	number := -1
	if len(steps) > 0 && strings.HasPrefix(steps[0], "n") {
		if parsed, err := strconv.Atoi(steps[0][1:]); err == nil {
			number = parsed
		}
	}
	if number < 0 {
		return jsonfile.Raw(data), name, steps, nil
	}
	t, err := pagetree.Decode(data)
	if err == nil && number >= len(t.Nodes) {
		err = fmt.Errorf("the tree of %s ends at n%d", id, len(t.Nodes)-1)
	}
	if err != nil {
		return nil, "", nil, err
	}
	return subtreeOf(t, t.Nodes[number]), name + "." + steps[0], steps[1:], nil
}

func subtreeOf(t *pagetree.Tree, root *pagetree.Node) subtree {
	part := subtree{Styles: map[string]snapshot.Style{}}
	add := func(style int) {
		if style > 0 && style < len(t.Styles) {
			part.Styles[strconv.Itoa(style)] = t.Styles[style]
		}
	}
	for n := range root.All() {
		if n.Text != " " {
			part.Nodes = append(part.Nodes, n)
		}
		add(n.Style)
		for _, look := range n.Open {
			add(look.Style)
		}
	}
	return part
}
