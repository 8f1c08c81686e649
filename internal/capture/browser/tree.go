package browser

import (
	"context"
	"embed"
	"image"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/tree/*.js
var treeFiles embed.FS

func treeScript(name string) string {
	data, _ := treeFiles.ReadFile("js/tree/" + name + ".js") // it is embedded
	return expression(string(data))
}

// readTreeJS is js/tree/read.js with the other files as its first argument.
var readTreeJS = sync.OnceValue(func() string {
	var parts strings.Builder
	for name := range strings.FieldsSeq("selectors media sheets values defaults cascade drawings page triggers scrolling states rules") {
		parts.WriteString(name + ":\n" + treeScript(name) + ",\n")
	}
	return treeScript("read") + ".bind(null, {" + parts.String() + "})"
})

// readTree reads the page's nodes and styles at rest. It returns nil if that failed or was not asked for.
func (c *capture) readTree(tab *Tab) *treeReport {
	if c.opts.NoTree {
		return nil
	}
	// Without the libraries' answers, a chart is still a picture and a slider still a row.
	_ = tab.Do(func(ctx context.Context) error { return evaluate(ctx, mainWorld, invocation(widgetsJS), new(any)) })
	report, err := Eval[treeReport](tab, readTreeJS(), nil)
	if err == nil && report.Page == "" {
		report, err = Eval[treeReport](tab, readTreeJS(), tab.foreignSheets(report.Unread))
	}
	if err != nil {
		tab.fallShort(snapshot.TreeUnread, "the %s view's tree could not be read: %v", tab.opts.view, err)
		return nil
	}
	for _, address := range report.Unread {
		tab.fallShort(snapshot.SheetUnread, "the tree lacks the rules of %s", address)
	}
	if tab.opts.view == snapshot.Desktop {
		c.triggers.set(report.Triggers)
	}
	return &report
}

// foreignSheets returns the text of the loaded style sheets, by URL. A script may
// not read another origin's, nor what that one imports.
func (t *Tab) foreignSheets(unread []string) map[string]string {
	texts := map[string]string{}
	for _, address := range unread {
		texts[address] = "" // one that did not load has no rules
	}
	_ = t.Do(func(ctx context.Context) error { // it fails only where the page has gone
		resources, err := chromedp.Call(ctx, page.GetResourceTree, struct{}{})
		if err != nil {
			return err
		}
		for _, r := range resources.FrameTree.Resources {
			if r.Type != "Stylesheet" {
				continue
			}
			content, err := chromedp.Call(ctx, page.GetResourceContent, page.GetResourceContentParams{FrameID: t.frame, URL: r.URL})
			if texts[r.URL] = string(content.Content); err != nil && !r.Failed && !r.Canceled {
				delete(texts, r.URL)
			}
		}
		return nil
	})
	return texts
}

// finishTree opens the page's states and stores the tree. Pressing changes the page, so it comes last.
func (c *capture) finishTree(tab *Tab, resting *treeReport, view *snapshot.View, picture image.Image) error {
	if resting == nil {
		return nil
	}
	styled, err := c.openStates(tab, view.Name, resting)
	if err != nil {
		tab.fallShort(snapshot.TreeUnread, "the %s view's tree could not be read: %v", view.Name, err)
		return nil
	}
	addMeans(styled, picture)
	if view.Name != snapshot.Dark {
		if view.Sheets, err = c.storeSheets(tab); err != nil {
			return err
		}
	}
	data, err := styled.Encode()
	if err == nil {
		view.Styled, err = c.put(data)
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
	Unopened []string            `json:"unopened"`
}

func (r *treeReport) styled() (*snapshot.Styled, error) {
	styled := &snapshot.Styled{}
	err := jsonfile.Decode([]byte(r.Page), "", styled)
	styled.States, styled.Scrolled = r.States, r.Scrolled
	return styled, err
}
