package fold

import (
	"encoding/json"
	"maps"
	"slices"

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
	for _, tag := range page.Head {
		key := tag.Attrs["name"] + tag.Attrs["property"]
		value, isImplied := implied[key]
		switch {
		case tag.Tag == "script" && json.Valid([]byte(tag.Text)):
			head.Children = append(head.Children, &view.Node{Kind: view.Widget, Tag: "JsonLd", Attrs: []view.Attr{{Name: "json-ld", Value: view.Str(tag.Text)}}})
		case tag.Tag == "script", tag.Attrs["rel"] == "canonical", key == "og:url", key == "twitter:url", isImplied && value == tag.Attrs["content"], tag.Tag == "meta" && tag.Attrs["content"] == "":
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
