package changes

import (
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// wording is what one visit read on a page.
type wording struct {
	*sight
	*content.Page
	url string
	// render is nil where the texts are those of the HTML that the server sent.
	render *snapshot.Render
}

// texts lists the words that changed on the pages that both visits have.
func (d *diff) texts(c *camera.Camera) error {
	for _, page := range d.earlier.Manifest.Extracted {
		at := d.earlier.Place(page.URL)
		if d.later.pages[at] == nil {
			continue
		}
		rendered := d.earlier.hasDOM(at) && d.later.hasDOM(at)
		if rendered && (!d.earlier.sawAsFully(d.later, at) || !d.later.sawAsFully(d.earlier, at)) {
			d.skip(finding.Text, blueprint.MaskURL(at), otherFiles)
			rendered = false
		}
		before, err := d.earlier.read(d.earlier.pages[at], rendered)
		if err != nil {
			return err
		}
		after, err := d.later.read(d.later.pages[at], rendered)
		if err != nil {
			return err
		}
		d.noteTexts(blueprint.MaskURL(at), c, before, after)
	}
	return nil
}

func (v *sight) hasDOM(at string) bool { return v.renders[at] != nil && v.renders[at].DOM != "" }

// read gives a page's title and texts, with the time of the visit blanked in them.
func (v *sight) read(page *coverage.Page, rendered bool) (w *wording, err error) {
	w = &wording{sight: v, url: page.URL}
	answer, err := v.Store.Response(page.SnapshotID)
	if err != nil {
		return nil, v.Damaged(err)
	}
	moments := []time.Time{answer.CapturedAt}
	if rendered {
		w.render = v.renders[v.Place(page.URL)]
		moments = append(moments, w.render.CapturedAt)
		w.Page, _, err = v.Seen(w.render)
	} else {
		w.Page, err = v.Served(page)
	}
	if err == nil {
		w.Texts = withoutClocks(withTitle(w.Page), moments...)
	}
	return w, err
}

func withTitle(p *content.Page) []string {
	if title := p.Head["title"]; title != "" {
		return slices.Concat([]string{title}, p.Texts)
	}
	return p.Texts
}

// unsteady lists the texts that a second load, from the snapshots, does not have. It needs a browser.
func (w *wording) unsteady(c *camera.Camera) []string {
	if w.render == nil {
		return nil
	}
	page, err := c.Replay(w.Source, w.url)
	if err != nil {
		return nil
	}
	desktop := w.render.View(snapshot.Desktop)
	visit, err := c.Visit(page, browser.Size{Width: desktop.Width, Height: desktop.Height}, false)
	if err != nil {
		return nil
	}
	defer visit.Close()
	again, err := visit.Read()
	if err != nil {
		return nil
	}
	// If most of them are gone, the replay has failed.
	if gone := content.Without(w.Texts, withoutClocks(withTitle(again.Page), time.Now())); 2*len(gone) < len(w.Texts) {
		return gone
	}
	return nil
}

func (d *diff) noteTexts(path string, c *camera.Camera, before, after *wording) {
	gone, fresh := content.Lacking(before.Texts, after.Texts), content.Lacking(after.Texts, before.Texts)
	if len(gone)+len(fresh) == 0 {
		return
	}
	accounted := map[string]bool{}
	for _, text := range slices.Concat(before.unsteady(c), after.unsteady(c)) {
		accounted[text] = true
	}
	for _, l := range after.Links { // a new page is a change of its own
		accounted[l.Words] = accounted[l.Words] || d.addedPages[d.later.pageAt(after.url, l.URL.String())]
	}
	// A text that only gained words is found from the later side.
	for _, lack := range fresh {
		if pair := (content.Lack{Text: lack.Instead, Instead: lack.Text}); pair.Text != "" && !slices.Contains(gone, pair) {
			gone = append(gone, pair)
		}
	}
	var removed, added []string
	listed := 0
	for _, lack := range gone {
		const mostListed = 20
		switch {
		case accounted[lack.Text] || lack.Instead != "" && accounted[lack.Instead]:
		case lack.Instead == "" || listed == mostListed:
			removed = append(removed, lack.Text)
			continue
		default:
			d.noteText(path, Altered, lack.Text, lack.Instead)
			listed++
		}
		accounted[lack.Instead] = true
	}
	for _, lack := range fresh {
		if !accounted[lack.Text] {
			added = append(added, lack.Text)
		}
	}
	d.noteText(path, Removed, strings.Join(removed, " | "), "")
	d.noteText(path, Added, "", strings.Join(added, " | "))
}

// noteText lists a change under the first page that has it, since pages share their header and footer.
func (d *diff) noteText(path string, verb Verb, before, after string) {
	const longest = 200
	if key := [2]string{before, after}; before != after && !d.listedTexts[key] {
		d.listedTexts[key] = true
		before, after = content.Excerpts(blueprint.Mask(before), blueprint.Mask(after), longest)
		d.Changes = append(d.Changes, Change{Kind: finding.Text, Change: verb, Name: path, Before: before, After: after})
	}
}
