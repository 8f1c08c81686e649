package fold

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// headOf says a page's head as props, and as children for what Head does not work out from those.
func headOf(page *dom.Page) *view.Node {
	props := map[string]string{"title": page.Title}
	for _, tag := range page.Head {
		if prop := map[string]string{"description": "description", "og:image": "image"}[tag.Attrs["name"]+tag.Attrs["property"]]; prop != "" && props[prop] == "" {
			props[prop] = tag.Attrs["content"]
		}
	}
	head := &view.Node{Kind: view.Widget, Tag: "Head"}
	for _, name := range []string{"title", "description", "image"} {
		if props[name] != "" {
			head.Attrs = append(head.Attrs, view.Attr{Name: view.PropPrefix + name, Value: view.Str(props[name])})
		}
	}
	for _, b := range page.Root.Bindings {
		head.Attrs = []view.Attr{{Name: view.PropPrefix + b.Attr, Value: view.LiveOf(b.Value)}}
	}
	implied := map[string]string{
		"description": props["description"], "og:description": props["description"], "twitter:description": props["description"], "og:image": props["image"],
		"twitter:image": props["image"], "og:title": page.Title, "twitter:title": page.Title,
	}
	isElsewhere := func(tag pagetree.HeadTag) bool {
		u, err := url.Parse(tag.Attrs["href"])
		first := page.Head[max(0, slices.IndexFunc(page.Head, func(t pagetree.HeadTag) bool { return t.Attrs["hreflang"] != "" }))].Attrs["href"]
		return tag.Attrs["hreflang"] != "" && (err != nil || u.Path != page.Path || tag.Attrs["href"] != first)
	}
	isTranslated := slices.ContainsFunc(page.Head, isElsewhere)
	for _, tag := range page.Head {
		key := tag.Attrs["name"] + tag.Attrs["property"]
		value, isImplied := implied[key]
		switch {
		case tag.Tag == "script" && json.Valid([]byte(tag.Text)):
			head.Children = append(head.Children, &view.Node{Kind: view.Widget, Tag: "JsonLd", Attrs: []view.Attr{{Name: "json-ld", Value: view.Str(tag.Text)}}})
		case tag.Tag == "script", tag.Attrs["rel"] == "canonical", key == "og:url", key == "twitter:url", isImplied && value == tag.Attrs["content"], tag.Tag == "meta" && tag.Attrs["content"] == "":
		case tag.Attrs["hreflang"] != "" && !isTranslated: // it says only that the page is itself
		case key == "og:title" || key == "og:description":
			head.Attrs = append(head.Attrs, view.Attr{Name: view.PropPrefix + map[string]string{"og:title": "shareTitle", "og:description": "shareDescription"}[key], Value: view.Str(tag.Attrs["content"])})
			implied[key], implied["twitter"+key[2:]] = tag.Attrs["content"], tag.Attrs["content"]
		default:
			child := &view.Node{Tag: tag.Tag}
			for _, name := range slices.Backward(slices.Sorted(maps.Keys(tag.Attrs))) {
				child.Attrs = append(child.Attrs, view.Attr{Name: name, Value: view.Str(tag.Attrs[name])})
			}
			if !slices.ContainsFunc(head.Children, func(n *view.Node) bool { return n.Key() == child.Key() }) {
				head.Children = append(head.Children, child)
			}
		}
	}
	return head
}

// identityOf is the same for the tags of different heads that say one thing.
func identityOf(tag *view.Node) string {
	link := tag.Attr("rel").Text + " " + tag.Attr("hreflang").Text + tag.Attr("sizes").Text
	return tag.Tag + " " + cmp.Or(tag.Attr("name").Text, tag.Attr("property").Text, link)
}

// siteWide matches the tags that speak of the whole site, and so do no harm on a page that lacked them.
var siteWide = regexp.MustCompile(`(?i)icon|msapplication|theme-color|format-detection|manifest|site_name|twitter:(site|card|creator)|apple-mobile|application-name|verification|fb:`)

// shareHead takes out of the pages what they all have in their heads, and what most say of the site.
func (f *folder) shareHead() {
	for _, page := range f.Pages {
		for _, tag := range page.Head.Children {
			if tag.Kind == view.Element && f.isShared(tag) {
				f.Head = append(f.Head, tag)
				for _, p := range f.Pages {
					p.Head = p.Head.With(p.Head.Attrs, slices.DeleteFunc(slices.Clone(p.Head.Children), func(n *view.Node) bool { return n.Key() == tag.Key() }))
				}
			}
		}
	}
}

func (f *folder) isShared(tag *view.Node) bool {
	isSiteWide, having := siteWide.MatchString(identityOf(tag)), 0
	for _, page := range f.Pages {
		if slices.ContainsFunc(page.Head.Children, func(n *view.Node) bool { return n.Key() == tag.Key() }) {
			having++
		} else if !isSiteWide || slices.ContainsFunc(page.Head.Children, func(n *view.Node) bool { return identityOf(n) == identityOf(tag) }) {
			return false
		}
	}
	return having*2 > len(f.Pages)
}
