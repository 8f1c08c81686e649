package pagetree

import "github.com/extract-system-blueprint/esb/internal/capture/snapshot"

// BehaviourKind says what a script does that opens nothing.
type BehaviourKind string

// The kinds of behaviour.
const (
	OnScroll    BehaviourKind = "scroll" // parts change once the page is scrolled
	Reveal      BehaviourKind = "reveal" // parts appear as they come into the window
	Slides      BehaviourKind = "slider"
	ThemeSwitch BehaviourKind = "theme"
	Plot        BehaviourKind = "chart"
	Sorting     BehaviourKind = "sorting" // a table's heads sort its rows
	Pages       BehaviourKind = "paging"  // a table shows its rows a page at a time
)

// Behaviour is a trigger, a change and a timing. All numbers of nodes are IDs.
type Behaviour struct {
	Kind BehaviourKind `json:"kind" jsonschema:"enum=scroll,enum=reveal,enum=slider,enum=theme,enum=chart,enum=sorting,enum=paging"`
	// Nodes are what changes or appears, a slider's or a chart's outermost node, a paged table, or the controls that switch or sort.
	Nodes []int `json:"nodes"`
	// After is about how many pixels must be scrolled for the Edits.
	After  int             `json:"after,omitzero"`
	Edits  []snapshot.Edit `json:"edits,omitempty"`
	Slider *Slider         `json:"slider,omitzero"`
	Chart  *ChartData      `json:"chart,omitzero"`
	Paging *Paging         `json:"paging,omitzero"`
}

// Paging is a table's further pages.
type Paging struct {
	// Pager holds the page numbers, and Size is how many rows a page has.
	Pager int `json:"pager"`
	Size  int `json:"size"`
	// Rows is the markup of the rows after the first page. It stays in the snapshots.
	Rows []string `json:"-"`
}

// Slider is a row of slides with its controls.
type Slider struct {
	// Track is the parent of the Slides. Those leave out the copies by which a row seems endless.
	Track    int   `json:"track"`
	Slides   []int `json:"slides"`
	Previous []int `json:"previous,omitempty"`
	Next     []int `json:"next,omitempty"`
	Dots     []int `json:"dots,omitempty"`
	Loop     bool  `json:"loop,omitzero"`
	// IntervalMS is absent where it does not move by itself, or its library did not say.
	IntervalMS int `json:"interval_ms,omitzero"`
}

// ChartData is what a chart's library says that it draws.
type ChartData struct {
	// Type is such as line, area, bar, pie or donut.
	Type    string   `json:"type"`
	Labels  []string `json:"labels"`
	Series  []Series `json:"series"`
	Axes    bool     `json:"axes,omitzero"`
	Legend  bool     `json:"legend,omitzero"`
	Stacked bool     `json:"stacked,omitzero"`
	// Horizontal is true for bars that lie on their side. The first label is then at the top.
	Horizontal bool `json:"horizontal,omitzero"`
}

// Series is one line, or one set of bars or slices.
type Series struct {
	Name   string    `json:"name"`
	Type   string    `json:"type"`
	Values []float64 `json:"values"`
	// Colors has one for the series, or one for each value.
	Colors []string `json:"colors"`
}
