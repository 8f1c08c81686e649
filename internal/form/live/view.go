package live

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

var (
	//go:embed js/snapshot.js
	snapshotJS string
	//go:embed js/node.js
	nodeJS string
	//go:embed js/options.js
	optionsJS string
	//go:embed js/target.js
	targetJS string
)

// node is one node of snapshot.js. Nodes refer to each other by number; the document is 0.
type node struct {
	Parent     int           `json:"parent"`
	Text       string        `json:"text"`
	Tag        string        `json:"tag"`
	Foreign    bool          `json:"foreign"`
	Attributes [][2]string   `json:"attributes"`
	Look       form.Look     `json:"look"`
	Owner      int           `json:"owner"`
	Action     string        `json:"action"`
	Host       int           `json:"host"`
	Opened     bool          `json:"opened"`
	Options    []form.Option `json:"options"`
	Value      string        `json:"value"`
	Checked    bool          `json:"checked"`
	Invalid    string        `json:"invalid"`
	Selected   []selection   `json:"selected"`

	frame  *operate.Frame
	number int
}

// selection is an option that a select would send.
type selection struct {
	Text  string `json:"text"`
	Value string `json:"value"`
}

type snapshot struct {
	URL     string `json:"url"`
	Text    string `json:"text"`
	Nodes   []node `json:"nodes"`
	Matches []int  `json:"matches"`
}

// view is the page, with its frames, at one moment.
type view struct {
	*page.Page
	url    string
	lines  []string // of its visible text
	nodes  map[*html.Node]*node
	state  map[*form.Element]node
	hidden map[string][]string // the values of hidden inputs, by name
	// found holds the elements of the document that the actions fit best, by the XPaths that match one alone.
	found map[string]*form.Element
}

// sighting is what XPaths match in one document.
type sighting struct {
	doc   *page.Page
	found map[string]*form.Element
}

func (s *Session) look(actions []*form.Action) (*view, error) {
	v := &view{nodes: map[*html.Node]*node{}, state: map[*form.Element]node{}, hidden: map[string][]string{}}
	xpaths := []string{}
	for _, a := range actions {
		xpaths = append(xpaths, spellings(a)...)
	}
	seen, err := v.read(operate.Top(s.tab), xpaths, 0)
	if err != nil {
		return nil, cmp.Or(s.tab.Fatal(), err)
	}
	v.Page = seen[0].doc
	v.found = slices.MaxFunc(seen, func(a, b sighting) int { return a.fit(actions) - b.fit(actions) }).found
	for _, e := range v.Elements {
		v.state[e] = v.stateOf(e)
		// A select that has left the option it started with was set on purpose, by a script or by us.
		if c, chosen := e.Context, v.state[e].Selected; len(chosen) > 0 && chosen[0].Text != c.Default {
			c.Default, c.Preselected = chosen[0].Text, true
		}
	}
	return v, nil
}

// spellings returns an action's XPaths, and those of a file saved in NFD as the page would spell them.
func spellings(a *form.Action) (all []string) {
	for _, xpath := range a.XPath {
		all = append(all, xpath, vocab.Composed(xpath))
	}
	return slices.Compact(all)
}

// fit counts the actions that the document can take. The frame that they name breaks a tie.
func (s sighting) fit(actions []*form.Action) (score int) {
	for _, a := range actions {
		if slices.ContainsFunc(spellings(a), func(xpath string) bool { return s.found[xpath] != nil }) {
			score += 2
		}
	}
	if len(actions) > 0 && slices.Equal(actions[0].Frame, s.doc.Path) {
		score++
	}
	return score
}

// read adds a document and its frames to the view, and returns them with the document first.
func (v *view) read(frame *operate.Frame, xpaths []string, depth int) ([]sighting, error) {
	shot, err := operate.Eval[snapshot](frame, snapshotJS, xpaths)
	if err != nil {
		return nil, err
	}
	tree, rendered := v.grow(frame, shot.Nodes)
	doc, err := page.New(tree[0], rendered)
	if err != nil {
		return nil, err
	}
	seen := []sighting{{doc, map[string]*form.Element{}}}
	for i, xpath := range xpaths {
		seen[0].found[xpath] = doc.ElementOf(tree[shot.Matches[i]])
	}
	for _, n := range tree {
		if name := htmltree.Attr(n, "name"); htmltree.Is(n, "input") && name != "" && doc.ElementOf(n) == nil {
			v.hidden[name] = append(v.hidden[name], lineBreaks.Replace(v.nodes[n].Value))
		}
	}
	v.url = cmp.Or(v.url, shot.URL)
	for line := range strings.FieldsFuncSeq(shot.Text, func(r rune) bool { return r == '\n' || r == '\t' }) {
		if line = strings.TrimSpace(line); line != "" {
			v.lines = append(v.lines, line)
		}
	}
	for _, iframe := range doc.ShownFrames() {
		// A frame that is between two documents, or was refused, has nothing to read.
		if inner, err := v.readFrame(iframe, xpaths, depth+1); err == nil && inner != nil {
			doc.Embed(iframe, inner[0].doc)
			seen = append(seen, inner...)
		}
	}
	return seen, nil
}

func (v *view) readFrame(iframe *html.Node, xpaths []string, depth int) ([]sighting, error) {
	if depth > page.MaxFrameDepth {
		return nil, nil
	}
	owner, err := v.hold(iframe)
	if err != nil {
		return nil, err
	}
	frame, err := owner.Content()
	if err != nil {
		return nil, err
	}
	return v.read(frame, xpaths, depth)
}

// grow makes a tree of a snapshot's nodes, and returns them by number.
func (v *view) grow(frame *operate.Frame, nodes []node) ([]*html.Node, *page.Rendered) {
	tree := []*html.Node{{Type: html.DocumentNode}}
	for _, n := range nodes {
		tree = append(tree, n.toHTML())
		tree[n.Parent].AppendChild(tree[len(tree)-1])
	}
	r := &page.Rendered{
		Looks: map[*html.Node]form.Look{}, Owners: map[*html.Node]*html.Node{},
		Hosts: map[*html.Node]*html.Node{}, Options: map[*html.Node][]form.Option{},
	}
	for i, h := range tree[1:] {
		n := &nodes[i]
		n.frame, n.number, v.nodes[h], r.Looks[h] = frame, i+1, n, n.Look
		if n.Owner != 0 {
			r.Owners[h] = tree[n.Owner]
		}
		if n.Host != 0 {
			r.Hosts[h] = tree[n.Host]
		}
		if n.Opened {
			r.Options[h] = n.Options
		}
	}
	return tree, r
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

// hold returns a node of the latest view as the live element.
func (v *view) hold(h *html.Node) (*operate.Element, error) {
	n := v.nodes[h]
	return n.frame.Hold(nodeJS, n.number)
}

func (v *view) stateOf(e *form.Element) node {
	state := *v.nodes[v.NodeOf(e)]
	if e.Type == form.DrawnList {
		state.Value = v.chosenIn(e, state.Value)
	}
	return state
}

// find returns the element of an action, or nil.
func (v *view) find(a *form.Action) *form.Element {
	for _, xpath := range spellings(a) {
		if e := v.found[xpath]; e != nil {
			return e
		}
	}
	return nil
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

// present returns the members of a form that a visitor meets now. A form that is
// hidden as a whole, as in a closed dialog, counts as shown.
func present(members []*form.Element) []*form.Element {
	partlyShown := slices.ContainsFunc(members, func(e *form.Element) bool { return inSight(e) && (!e.IsButton() || e.LeadsOn()) })
	return slices.DeleteFunc(slices.Clone(members), func(e *form.Element) bool {
		return e.Context.Hidden != "" || (partlyShown && e.Context.FormHidden)
	})
}
