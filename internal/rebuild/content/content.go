// Package content gives a site the project's own addresses, and either the original's words and pictures or placeholders.
package content

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/filler"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Options say whose content a project has.
type Options struct {
	// Original is true for the site's own. Otherwise only what Wording proves to be interface stays.
	Original bool
	Wording  tree.Wording
	// Nouns may stay in paths and in pages' names, though they are no common words.
	Nouns  []string
	Origin string
	// Redirects gives, for an address that the site sent elsewhere, where that was. Missing are those that it has no page for.
	Redirects map[string]string
	Missing   map[string]bool
	Shelf     *assets.Shelf
}

// Content is the state of the pass, which also rewrites the values of style sheets.
type Content struct {
	Options
	Routes *Routes
	Facts  Facts
	// backdrops gives the mean colour of each background picture.
	backdrops map[string]string
	icons     map[string]*dom.Node
	iconNames *naming.Scope
	ids       map[string]string
	standIns  map[string]string
	files     map[string]*fileUse
}

// Fill returns the site with the project's content.
func Fill(input *dom.Site, opts Options) (*dom.Site, *Content) {
	entry := input.Pages[0]
	site := input.Clone()
	c := &Content{Options: opts, backdrops: map[string]string{}, icons: map[string]*dom.Node{}, iconNames: naming.NewScope(naming.Pascal, "Icon"), ids: map[string]string{}}
	c.files, c.standIns = map[string]*fileUse{}, map[string]string{}
	c.Facts = factsOf(site)
	c.Wording.Owner, c.Facts.Origin = c.Facts.Name, c.publishedAt(entry)
	c.Routes = c.assignRoutes(site)
	for _, page := range site.Pages {
		c.drawCharts(page)
		for _, n := range slices.Collect(page.Root.All()) {
			c.addPicture(page, n)
			c.addLinks(page, n)
		}
		if !c.Original {
			c.replaceWords(page)
		}
		page.Head = c.head(page)
	}
	shortenOwnLinks(site)
	if !c.Original {
		c.Facts = Facts{Name: SampleName, Origin: "https://example.com"}
	}
	return site, c
}

// publishedAt is the origin that a page calls its own, or "" for one that is only on this machine.
func (c *Content) publishedAt(page *dom.Page) string {
	at := page.URL
	for _, tag := range page.Head {
		if u, err := weburl.Absolute(tag.Attrs["href"]); err == nil && tag.Attrs["rel"] == "canonical" {
			at = u
		} else if u, err := weburl.Absolute(tag.Attrs["content"]); err == nil && tag.Attrs["property"] == "og:url" && at == page.URL {
			at = u
		}
	}
	if ip := net.ParseIP(at.Hostname()); ip.IsLoopback() || strings.HasSuffix(at.Hostname(), "localhost") {
		return ""
	}
	return weburl.Origin(at)
}

// head returns a page's head with the project's addresses. A placeholder has none of it.
func (c *Content) head(page *dom.Page) (tags []pagetree.HeadTag) {
	if !c.Original {
		return nil
	}
	for _, tag := range page.Head {
		attrs := map[string]string{}
		for name, value := range tag.Attrs {
			attrs[name] = value
		}
		key := attrs["property"] + attrs["name"]
		if address, err := page.URL.Parse(attrs["content"]); err == nil && strings.HasSuffix(strings.ToLower(key), "image") && attrs["content"] != "" {
			attrs["content"] = c.file(address.String())
		} else if strings.Contains(attrs["rel"], "icon") {
			if attrs["href"] = c.Shelf.Copy(attrs["href"]); attrs["href"] == "" {
				continue
			}
		} else if tag.Tag == "link" && strings.HasPrefix(attrs["href"], c.Origin+"/") {
			attrs["href"] = cmp.Or(c.Routes.known(attrs["href"]), strings.TrimPrefix(attrs["href"], c.Origin))
		}
		tag.Attrs = attrs
		tags = append(tags, tag)
	}
	return tags
}

// file is the address of a picture or a video: the project's copy, or else the original's.
func (c *Content) file(address string) string {
	own := c.addressOf(address)
	if c.files[own] == nil {
		c.files[own] = &fileUse{}
	}
	c.files[own].uses++
	return own
}

func (c *Content) addressOf(address string) string {
	const shortData = 200
	if strings.HasPrefix(address, "#") || (strings.HasPrefix(address, "data:") && len(address) < shortData) || c.Shelf.Files[address] != nil {
		return address
	}
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		address = c.Origin + address // a variable keeps its address as it was written
	}
	if copied := c.Shelf.Copy(address); copied != "" {
		return copied
	} else if path, isOwn := strings.CutPrefix(address, c.Origin+"/"); isOwn {
		return "/" + strings.TrimLeft(path, "/")
	} else if strings.HasPrefix(address, "http") {
		return address
	}
	return ""
}

// Rewrite gives a value of a style sheet the project's addresses and words.
func (c *Content) Rewrite(property, value string) string {
	if property == "src" {
		return c.fontSources(value)
	}
	// Vite would take these words out of a string, and run them as rules. A word joiner is invisible.
	value = strings.NewReplacer("@import", `@\2060 import`, "@charset", `@\2060 charset`).Replace(value)
	value = css.ReplaceURLs(value, func(address string) string {
		if c.Original {
			return c.file(address)
		}
		return c.backdrop(address)
	})
	if c.Original && !strings.ContainsFunc(value, func(r rune) bool { return r >= 0xe000 && r <= 0xf8ff }) {
		return value
	}
	isText := property == "content" || property == "quotes" || strings.HasPrefix(property, "list-style") || strings.HasPrefix(property, "--")
	if !isText || !strings.ContainsAny(value, `"'`) || (strings.HasPrefix(property, "--") && len(css.Split(value, ',')) > 1) {
		return value
	}
	words := css.Words(value)
	for i, word := range words {
		if text := css.Unquote(word); word[0] == '"' || word[0] == '\'' {
			if !c.Original && strings.TrimSpace(text) != "" && tree.IsGlyph(text, "") {
				text = ""
			} else if !c.Original && !strings.Contains(property, "font") {
				text = c.text(text, tree.InProse)
			}
			words[i] = css.Quote(text)
		}
	}
	return strings.Join(words, " ")
}

// fontSources keeps the files of a font that the project has, and those on another host.
func (c *Content) fontSources(value string) string {
	var kept []string
	for _, source := range css.Split(value, ',') {
		if addresses := css.URLs(source); len(addresses) == 0 {
			kept = append(kept, source)
		} else if c.Original && (c.Shelf.Copy(addresses[0]) != "" || (strings.HasPrefix(addresses[0], "http") && !strings.HasPrefix(addresses[0], c.Origin+"/"))) {
			kept = append(kept, css.ReplaceURLs(source, func(address string) string { return cmp.Or(c.Shelf.Copy(address), address) }))
		}
	}
	return strings.Join(kept, ", ")
}

// Words is what the project says in the place of some words of the original's.
func (c *Content) Words(text string) string { return c.text(text, tree.InProse) }

// text is a text itself if it is interface, and else filler. Its figures are made up either way.
func (c *Content) text(text string, place tree.Place) string {
	trimmed := strings.TrimSpace(text)
	switch {
	case c.Original || trimmed == "":
		return text
	case strings.EqualFold(trimmed, c.Wording.Owner):
		return strings.Replace(text, trimmed, SampleName, 1)
	case c.Wording.IsInterface(text, place):
		return filler.ForFigures(text)
	}
	return filler.For(text)
}
