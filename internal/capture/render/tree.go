package render

import (
	"embed"
	"image"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/tree/*.js
var treeFiles embed.FS

//go:embed js/widgets.js
var widgetsJS string

//go:embed js/libraries.js
var librariesJS string

func treeScript(name string) string {
	data, _ := treeFiles.ReadFile("js/tree/" + name + ".js") // it is embedded
	return browser.Expression(string(data))
}

// readTreeJS is js/tree/read.js with the other files as its first argument.
var readTreeJS = sync.OnceValue(func() string {
	var parts strings.Builder
	for name := range strings.FieldsSeq("selectors media sheets values defaults cascade drawings page triggers waiting scrolling sorting paging exclusive states rules") {
		parts.WriteString(name + ":\n" + treeScript(name) + ",\n")
	}
	return treeScript("read") + ".bind(null, {" + parts.String() + "})"
})

// readTree reads the page's nodes and styles at rest. It returns nil if that failed.
func (l *load) readTree() *treeReport {
	defer l.phase("tree")()
	tab := l.tab
	// Without the libraries' answers, a chart is still a picture and a slider still a row.
	_, _ = browser.EvalInPage[any](tab, widgetsJS)
	report, err := browser.Eval[treeReport](tab, readTreeJS(), nil)
	if err == nil && report.Page == "" {
		report, err = browser.Eval[treeReport](tab, readTreeJS(), tab.SheetTexts(report.Unread))
	}
	if err != nil {
		tab.FallShort(snapshot.TreeUnread, "the %s view's tree could not be read: %v", l.plan.name, err)
		return nil
	}
	for _, address := range report.Unread {
		tab.FallShort(snapshot.SheetUnread, "the tree lacks the rules of %s", address)
	}
	if l.plan.leads {
		l.triggers.set(report.Triggers)
	}
	return &report
}

// finishTree opens the page's states and stores the tree. Pressing changes the page, so it comes last.
func (l *load) finishTree(resting *treeReport, view *snapshot.View, picture image.Image) error {
	if l.plan.presses {
		resting = l.openStates(resting)
	}
	defer l.phase("store")()
	styled, err := resting.styled()
	if err != nil {
		l.tab.FallShort(snapshot.TreeUnread, "the %s view's tree could not be read: %v", view.Name, err)
		return nil
	}
	addMeans(styled, picture)
	if l.plan.presses {
		if view.Sheets, err = l.storeSheets(); err != nil {
			return err
		}
	}
	data, err := styled.Encode()
	if err == nil {
		view.Styled, err = l.put(data)
	}
	return err
}

// treeReport is what js/tree/read.js and open.js report.
type treeReport struct {
	// Page is a snapshot.Styled as JSON, without its states. It is empty while the Unread sheets are needed.
	Page     string              `json:"page"`
	Unread   []string            `json:"unread"`
	Triggers []string            `json:"triggers"`
	States   []snapshot.Opened   `json:"states"`
	Scrolled []snapshot.Scrolled `json:"scrolled"`
	Sorting  []snapshot.Sorting  `json:"sorting"`
	Paging   []snapshot.Paging   `json:"paging"`
	Unopened []string            `json:"unopened"`
	Answers  []int32             `json:"answers"`
}

func (r *treeReport) styled() (*snapshot.Styled, error) {
	styled := &snapshot.Styled{}
	err := jsonfile.Decode([]byte(r.Page), "", styled)
	styled.States, styled.Scrolled, styled.Sorting, styled.Paging = r.States, r.Scrolled, r.Sorting, r.Paging
	return styled, err
}
