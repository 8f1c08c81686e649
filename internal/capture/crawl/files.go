package crawl

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// What one run fetches of the files that pages name and no view loaded.
const (
	MaxOwnFiles     = 5000
	MaxOwnFileBytes = 1 << 30
)

// fileList collects the files of the user's own site that a move needs: other sizes of its
// pictures, its videos and icons, and what it links to.
type fileList struct {
	files   []asset
	listed  map[string]bool
	classes map[string]bool
}

// wantsFiles is true only for the user's own site, since nobody else should be asked for more than a visit needs.
func (c *crawler) wantsFiles(u *url.URL) bool {
	return c.opts.Render != nil && c.opts.Target != nil && !c.opts.Recorded && c.gate.Evidence().Owns(weburl.Origin(u))
}

func (c *crawler) listFile(base *url.URL, ref string, kind ledger.Kind) {
	u, err := weburl.Resolve(base, ref)
	if err != nil || ref == "" || ref[0] == '#' || !c.wantsFiles(u) || lexicon.ChangesState(u) {
		return
	}
	if u = weburl.Resource(u); !c.own.listed[u.String()] {
		c.own.listed[u.String()], c.own.files = true, append(c.own.files, asset{u, kind})
	}
}

// listFiles notes the files that a document names.
func (c *crawler) listFiles(root *html.Node, at *url.URL) {
	if !c.wantsFiles(at) {
		return
	}
	base := weburl.Base(root, at)
	for n := range root.Descendants() {
		for class := range strings.FieldsSeq(htmltree.Attr(n, "class")) {
			c.own.classes[class] = true
		}
		pictures := css.URLs(htmltree.Attr(n, "style"))
		for _, candidate := range weburl.ParseSrcset(htmltree.Attr(n, "srcset")) {
			pictures = append(pictures, candidate.URL)
		}
		switch name := htmltree.Attr(n, "property") + htmltree.Attr(n, "name"); {
		case htmltree.Is(n, "img"):
			pictures = append(pictures, cmp.Or(htmltree.Attr(n, "data-src"), htmltree.Attr(n, "src")))
		case htmltree.Is(n, "link") && strings.Contains(htmltree.Keyword(n, "rel"), "icon"):
			pictures = append(pictures, htmltree.Attr(n, "href"))
		case htmltree.Is(n, "meta") && (name == "og:image" || name == "twitter:image"):
			pictures = append(pictures, htmltree.Attr(n, "content"))
		case htmltree.Is(n, "video", "audio", "source", "track"):
			pictures = append(pictures, htmltree.Attr(n, "poster"))
			c.listFile(base, htmltree.Attr(n, "src"), ledger.KindFile)
		case htmltree.Is(n, "a", "area") && c.opts.Vault == nil: // behind a login, a file is a user's and not the site's
			if u, err := weburl.Resolve(base, htmltree.Attr(n, "href")); err == nil && weburl.IsFile(u) {
				c.listFile(base, u.String(), ledger.KindFile)
			}
		}
		for _, ref := range pictures {
			c.listFile(base, ref, ledger.KindImage)
		}
	}
}

var className = regexp.MustCompile(`\.(-?[a-zA-Z_][\w-]*)`)

// listBackgrounds notes the pictures of the rules that may apply at another width, in another state or on another page.
func (c *crawler) listBackgrounds(sheet *snapshot.Sheet, base *url.URL) {
	mayApply := func(selector string) bool {
		return !slices.ContainsFunc(className.FindAllStringSubmatch(selector, -1), func(found []string) bool { return !c.own.classes[found[1]] })
	}
	for _, rule := range sheet.Rules {
		for _, d := range rule.Declarations {
			if rule.Selector != "@font-face" && strings.Contains(d.Value, "url(") && slices.ContainsFunc(strings.Split(rule.Selector, ","), mayApply) {
				for _, ref := range css.URLs(d.Value) {
					c.listFile(base, ref, ledger.KindImage)
				}
			}
		}
	}
}

// listRenderedFiles notes the files that scripts and style sheets name.
func (c *crawler) listRenderedFiles(p *page, seenSheets map[string]bool) error {
	render, err := c.store.Render(p.RenderID)
	if err != nil || render.View(snapshot.Desktop) == nil {
		return err
	}
	dom, err := c.store.Body(render.DOM)
	if err != nil {
		return err
	}
	if root, err := html.Parse(bytes.NewReader(dom)); err == nil {
		c.listFiles(root, p.url)
	}
	for _, view := range render.Views {
		if err := c.listUnloadedPictures(view.Styled, p.url); err != nil {
			return err
		}
	}
	for _, ref := range render.View(snapshot.Desktop).Sheets {
		if !seenSheets[ref.Hash] {
			seenSheets[ref.Hash] = true
			sheet, err := c.store.Sheet(ref.Hash)
			if err != nil {
				return err
			}
			c.listBackgrounds(sheet, p.url)
		}
	}
	return nil
}

// listUnloadedPictures notes the pictures of a view's tree. One that a press added, or that only a phone has and hides, was never asked for.
func (c *crawler) listUnloadedPictures(hash string, base *url.URL) error {
	if hash == "" {
		return nil
	}
	styled, err := c.store.Styled(hash)
	if err != nil {
		return err
	}
	for _, n := range styled.Nodes {
		if n.Tag == "img" {
			c.listFile(base, n.Source, ledger.KindImage)
		}
	}
	return nil
}

// fetchOwnFiles fetches the listed files that are not stored yet.
func (c *crawler) fetchOwnFiles(ctx context.Context) error {
	seenSheets := map[string]bool{}
	for _, p := range c.pages {
		if p.RenderID != "" && c.wantsFiles(p.url) {
			if err := c.listRenderedFiles(p, seenSheets); err != nil {
				return err
			}
		}
	}
	var count, size int64
	for _, file := range c.own.files {
		if stored, err := c.store.Get(file.url.String()); err != nil {
			return err
		} else if stored != nil && !stored.FailedForNow() {
			continue
		}
		if count++; count > MaxOwnFiles || size > MaxOwnFileBytes {
			c.miss(file.url, coverage.URLLimit, fmt.Sprintf("a run fetches %d linked files or %d MiB; --resume fetches more", MaxOwnFiles, MaxOwnFileBytes>>20), false)
			return nil
		}
		resp, _, err := c.gate.Follow(ctx, gate.Request{URL: file.url, Kind: file.kind}, nil)
		if refusal, refused := gate.AsRefusal(err); refused && refusal.Reason == authz.TooLarge {
			c.miss(file.url, refusal.Reason, refusal.Detail, true)
		} else if err == nil {
			size += resp.Size
		} else if !refused {
			return err
		}
	}
	return nil
}
