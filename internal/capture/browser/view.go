package browser

import (
	"cmp"
	"context"
	"image"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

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

// takeView records the prepared page.
func (c *capture) takeView(tab *Tab, name string, ready *prepared) (*snapshot.View, error) {
	detailed, size := name == snapshot.Desktop && !c.opts.NoDetails, ready.size
	tab.freeze()
	if err := c.redact(tab); err != nil {
		return nil, err
	}
	flat, err := tab.flatten()
	if err != nil {
		return nil, err
	}
	if name == snapshot.Mobile {
		c.render.Vitals = ready.vitals
	}
	page, err := Eval[contents](tab, collectJS, detailed)
	if err != nil {
		return nil, err
	}
	view := &snapshot.View{Name: name, Width: tab.opts.Size.Width, Height: tab.opts.Size.Height, PageWidth: size.Width, PageHeight: size.Height, CustomProperties: page.CustomProperties}
	view.Theme, view.LinkColor = ready.theme, page.LinkColor
	tree := c.readTree(tab)
	var pixels image.Image
	if c.opts.Screenshots {
		if view.Screenshot, pixels, err = c.takePicture(tab, name, ready); err != nil {
			return nil, err
		}
	}
	if detailed {
		c.render.Overlays = ready.overlays
		if err := c.takeDetails(tab, flat, &page, size); err != nil {
			return nil, err
		}
	}
	if view.Layout, err = c.store.PutLayout(&flat.layout); err != nil {
		return nil, fatalError{err}
	}
	return view, c.finishTree(tab, tree, view, pixels)
}

func (c *capture) takePicture(tab *Tab, view string, ready *prepared) (hash string, pixels image.Image, err error) {
	picture, err := tab.checkedPicture(view, ready)
	if err != nil {
		return "", nil, err
	}
	hash, err = c.put(picture.file)
	return hash, picture.pixels, err
}

func (c *capture) put(data []byte) (string, error) {
	hash, err := c.store.PutBody(data)
	if err != nil {
		return "", fatalError{err}
	}
	return hash, nil
}

// takeDetails records what is read in the desktop view only.
func (c *capture) takeDetails(tab *Tab, flat *flattener, page *contents, size extent) (err error) {
	r := &c.render
	r.FinalURL, r.Title, r.Links = cmp.Or(page.URL, r.URL), page.Title, page.Links
	r.CookieNames, r.StorageKeys = page.CookieNames, page.StorageKeys
	routes, err := tab.Routes()
	if err != nil {
		tab.fallShort(reasonOf(err), "the page's client-side routes could not be read: %v", err)
	}
	for _, route := range routes {
		r.Links = append(r.Links, snapshot.Link{URL: route})
	}
	if r.DOM, err = c.put([]byte(page.HTML)); err != nil {
		return err
	}
	if r.InlineCSS, err = c.put([]byte(page.CSS)); err != nil {
		return err
	}
	// The view is worth keeping even if the page breaks one of these.
	if err := tab.Do(func(ctx context.Context) error { return evaluate(ctx, mainWorld, c.opts.Probe, &r.Globals) }); err != nil {
		tab.fallShort(reasonOf(err), "the page's globals could not be read: %v", err)
	}
	if r.States, err = tab.states(flat); err != nil {
		tab.fallShort(reasonOf(err), "hover and focus styles could not be read: %v", err)
	}
	if size.Elements > MaxAccessible {
		tab.fallShort(snapshot.NoAccessibility, "the page has %d elements, and roles and names are computed up to %d", size.Elements, MaxAccessible)
	} else if err := tab.addRoles(flat); err != nil {
		tab.fallShort(snapshot.NoAccessibility, "roles and names could not be read: %v", err)
	}
	return nil
}
