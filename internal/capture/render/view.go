package render

import (
	"cmp"
	_ "embed"
	"errors"
	"image"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/collect.js
var collectJS string

// contents is what js/collect.js reports.
type contents struct {
	URL              string            `json:"url"`
	Title            string            `json:"title"`
	HTML             string            `json:"html"`
	CSS              string            `json:"css"`
	Links            []snapshot.Link   `json:"links"`
	CookieNames      []string          `json:"cookieNames"`
	StorageKeys      []string          `json:"storageKeys"`
	LinkColor        string            `json:"linkColor"`
	CustomProperties map[string]string `json:"customProperties"`
}

// record takes what the plan names of the prepared page.
func (l *load) record() (*snapshot.View, error) {
	if l.plan.leads {
		l.light.set(&l.appearance)
	}
	l.tab.Freeze()
	if err := l.redact(); err != nil {
		return nil, err
	}
	flat, page, err := l.readLayout()
	if err != nil {
		return nil, err
	}
	if l.plan.vitals {
		l.render.Vitals = l.vitals
	}
	view := &snapshot.View{
		Name: l.plan.name, Width: l.tab.Size().Width, Height: l.tab.Size().Height, PageWidth: l.page.Size.Width, PageHeight: l.page.Size.Height,
		CustomProperties: page.CustomProperties, Theme: l.theme, LinkColor: page.LinkColor,
	}
	var tree *treeReport
	if l.plan.tree {
		tree = l.readTree()
	}
	var pixels image.Image
	if l.plan.picture {
		if view.Screenshot, pixels, err = l.takePicture(); err != nil {
			return nil, err
		}
	}
	if l.plan.details {
		if err := l.takeDetails(flat, &page); err != nil {
			return nil, err
		}
	}
	if view.Layout, err = l.store.PutLayout(&flat.layout); err != nil {
		return nil, fatalError{err}
	}
	if tree == nil {
		return view, nil
	}
	return view, l.finishTree(tree, view, pixels)
}

func (l *load) readLayout() (flat *flattener, page contents, err error) {
	defer l.phase("layout")()
	if flat, err = flatten(l.tab); err == nil {
		page, err = browser.Eval[contents](l.tab, collectJS, l.plan.details)
	}
	return flat, page, err
}

func (l *load) takePicture() (hash string, pixels image.Image, err error) {
	defer l.phase("picture")()
	picture, err := l.page.Picture(l.plan.name)
	if errors.Is(err, browser.ErrTimeout) {
		return "", nil, errPictureStalled
	} else if err != nil {
		return "", nil, err
	}
	hash, err = l.put(picture.File)
	return hash, picture.Pixels, err
}

func (c *capture) put(data []byte) (string, error) {
	hash, err := c.store.PutBody(data)
	if err != nil {
		return "", fatalError{err}
	}
	return hash, nil
}

// takeDetails records what is read in the desktop view only.
func (l *load) takeDetails(flat *flattener, page *contents) (err error) {
	defer l.phase("details")()
	r, tab, size := &l.render, l.tab, l.page.Size
	r.Overlays = l.page.Overlays
	r.FinalURL, r.Title, r.Links = cmp.Or(page.URL, r.URL), page.Title, page.Links
	r.CookieNames, r.StorageKeys = page.CookieNames, page.StorageKeys
	routes, err := tab.Routes()
	if err != nil {
		tab.FallShort(reasonOf(err), "the page's client-side routes could not be read: %v", err)
	}
	for _, route := range routes {
		r.Links = append(r.Links, snapshot.Link{URL: route})
	}
	if r.DOM, err = l.put([]byte(page.HTML)); err != nil {
		return err
	}
	if r.InlineCSS, err = l.put([]byte(page.CSS)); err != nil {
		return err
	}
	// The view is worth keeping even if the page breaks one of these.
	if err := l.probe(); err != nil {
		tab.FallShort(reasonOf(err), "the page's globals could not be read: %v", err)
	}
	if r.States, err = forceStates(tab, flat); err != nil {
		tab.FallShort(reasonOf(err), "hover and focus styles could not be read: %v", err)
	}
	if size.Elements > MaxAccessible {
		tab.FallShort(snapshot.NoAccessibility, "the page has %d elements, and roles and names are computed up to %d", size.Elements, MaxAccessible)
	} else if err := addRoles(tab, flat); err != nil {
		tab.FallShort(snapshot.NoAccessibility, "roles and names could not be read: %v", err)
	}
	return nil
}

// probe asks the page's own world for the globals.
func (l *load) probe() (err error) {
	if l.opts.Probe != "" {
		l.render.Globals, err = browser.EvalInPage[map[string]string](l.tab, "(() => ("+l.opts.Probe+"))")
	}
	return err
}
