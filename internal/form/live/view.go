package live

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
)

var (
	//go:embed js/snapshot.js
	snapshotJS string
	//go:embed js/touch.js
	touchJS string
)

// node is one node of snapshot.js. Nodes refer to each other by number; the document is 0.
type node struct {
	Parent     int         `json:"parent"`
	Text       string      `json:"text"`
	Tag        string      `json:"tag"`
	Foreign    bool        `json:"foreign"`
	Attributes [][2]string `json:"attributes"`
	Look       form.Look   `json:"look"`
	Owner      int         `json:"owner"`
	Value      string      `json:"value"`
	Checked    bool        `json:"checked"`
	Invalid    string      `json:"invalid"`
}

type snapshot struct {
	URL     string `json:"url"`
	Text    string `json:"text"`
	Nodes   []node `json:"nodes"`
	Matches []int  `json:"matches"`
}

// view is the page at one moment.
type view struct {
	*page.Page
	url     string
	lines   []string // of its visible text
	state   map[*form.Element]node
	hidden  map[string][]string      // the values of hidden inputs, by name
	found   map[string]*form.Element // by the XPaths that match one element, or its label
	actions map[*form.Element]string // where each button's form posts to, as written
}

func (s *Session) look(xpaths ...string) (*view, error) {
	shot, err := browser.Eval[snapshot](s.tab, snapshotJS, xpaths)
	if err != nil {
		return nil, err
	}
	v := &view{url: shot.URL, state: map[*form.Element]node{}, hidden: map[string][]string{}, found: map[string]*form.Element{}, actions: map[*form.Element]string{}}
	tree := []*html.Node{{Type: html.DocumentNode}}
	for _, n := range shot.Nodes {
		tree = append(tree, n.toHTML())
		tree[n.Parent].AppendChild(tree[len(tree)-1])
	}
	rendered := &page.Rendered{Looks: map[*html.Node]form.Look{}, Owners: map[*html.Node]*html.Node{}}
	for i, n := range shot.Nodes {
		if rendered.Looks[tree[i+1]] = n.Look; n.Owner != 0 {
			rendered.Owners[tree[i+1]] = tree[n.Owner]
		}
	}
	if v.Page, err = page.New(tree[0], rendered); err != nil {
		return nil, err
	}
	for i, n := range shot.Nodes {
		if e := v.ElementOf(tree[i+1]); e != nil && n.Tag != "label" {
			v.state[e], v.actions[e] = n, htmltree.Attr(tree[n.Owner], "action")
		} else if name := htmltree.Attr(tree[i+1], "name"); n.Tag == "input" && name != "" {
			v.hidden[name] = append(v.hidden[name], lineBreaks.Replace(n.Value))
		}
	}
	for i, xpath := range xpaths {
		v.found[xpath] = v.ElementOf(tree[shot.Matches[i]])
	}
	for line := range strings.FieldsFuncSeq(shot.Text, func(r rune) bool { return r == '\n' || r == '\t' }) {
		if line = strings.TrimSpace(line); line != "" {
			v.lines = append(v.lines, line)
		}
	}
	return v, nil
}

// A confirmation page may carry a message with its line breaks as markup.
var lineBreaks = strings.NewReplacer("<br>", "", "<br/>", "", "<br />", "")

func (n node) toHTML() *html.Node {
	if n.Tag == "" {
		return &html.Node{Type: html.TextNode, Data: n.Text}
	}
	h := &html.Node{Type: html.ElementNode, Data: n.Tag, DataAtom: atom.Lookup([]byte(n.Tag))}
	if n.Foreign {
		h.Namespace = "svg"
	}
	for _, a := range n.Attributes {
		h.Attr = append(h.Attr, html.Attribute{Key: a[0], Val: a[1]})
	}
	return h
}

// find returns the element of an action, and the first XPath that matches it alone.
func (v *view) find(a *form.Action) (*form.Element, string) {
	for _, xpath := range a.XPath {
		if e := v.found[xpath]; e != nil {
			return e, xpath
		}
	}
	return nil, ""
}

// since returns the lines of text that an earlier view lacks.
func (v *view) since(earlier *view) []string {
	old := map[string]bool{}
	for _, line := range earlier.lines {
		old[line] = true
	}
	return slices.DeleteFunc(slices.Clone(v.lines), func(line string) bool { return old[line] })
}

func inSight(e *form.Element) bool { return e.Context.Hidden == "" && !e.Context.FormHidden }

type touched struct {
	Done bool    `json:"done"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

func (s *Session) touch(xpath, verb, value string) (touched, error) {
	return browser.Eval[touched](s.tab, touchJS, xpath, verb, value)
}

// click uses the mouse, or a script where something covers the element.
func (s *Session) click(xpath string) error {
	at, err := s.touch(xpath, "aim", "")
	switch {
	case err != nil:
		return err
	case at.Done:
		return s.tab.Click(at.X, at.Y)
	}
	_, err = s.touch(xpath, "click", "")
	return err
}
