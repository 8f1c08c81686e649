package react

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func (p *printer) printSiteFacts() {
	facts := tsx.Object{{Key: "name", Value: tsx.String(cmp.Or(p.Facts.Name, p.Pages[0].Source.Title))}, {Key: "origin", Value: tsx.String(p.Facts.Origin)}, {Key: "home", Value: tsx.String(p.home())}}
	if p.Framework == Next {
		facts = append(facts, tsx.Property{Key: "lastSlash", Value: tsx.String(p.lastSlash())})
	}
	if p.Backend.HasServer() {
		afterLogin := "/manage"
		hasRecords := len(p.Backend.Resources) > 0
		if (p.Backend.Guarded || !hasRecords) && p.home() != p.Login {
			afterLogin = p.home()
		}
		facts = append(facts, tsx.Property{Key: "login", Value: tsx.String(p.Login)}, tsx.Property{Key: "afterLogin", Value: tsx.String(afterLogin)})
	}
	if p.Facts.Phone != "" {
		p.site.Const("const phone", nil, tsx.String(p.Facts.Phone))
		facts = append(facts, tsx.Property{Key: "phone", Value: tsx.Code("phone")}, tsx.Property{Key: "phoneLink", Value: tsx.Code("`tel:${phone.replace(/[^+\\d]/g, \"\")}`")})
	}
	for _, fact := range [][2]string{{"email", p.Facts.Email}, {"address", p.Facts.Address}, {"description", p.Facts.Description}} {
		if fact[1] != "" {
			facts = append(facts, tsx.Property{Key: fact[0], Value: tsx.String(fact[1])})
		}
	}
	p.site.values.Free("phone")
	p.site.Const("export const site", nil, facts)
	p.site.Comment("`origin` is where the site is published, such as https://example.com.")
}

// hasCanonical reports whether the original named its pages' addresses. Else the project does so only once its origin is set.
func (p *printer) hasCanonical() bool {
	return slices.ContainsFunc(p.Pages[0].Source.Head, func(tag pagetree.HeadTag) bool {
		return tag.Attrs["rel"] == "canonical" || tag.Attrs["property"] == "og:url"
	})
}

// lastSlash is "/" if the site's addresses end in one, and else "".
func (p *printer) lastSlash() string {
	if slices.ContainsFunc(p.Pages, func(page *view.Page) bool {
		return len(page.Source.Path) > 1 && strings.HasSuffix(page.Source.Path, "/")
	}) {
		return "/"
	}
	return ""
}

func (p *printer) home() string {
	for _, page := range p.Pages {
		if page.Source.Name == "home" {
			return page.Source.Path
		}
	}
	return p.Pages[0].Source.Path
}

var messageUse = regexp.MustCompile(`\bmessages\.(\w+)`)

// printMessages ends site.ts with the messages that the project's other files use.
func (p *printer) printMessages() {
	used := map[string]bool{}
	for _, file := range p.files {
		for _, use := range messageUse.FindAllSubmatch(file, -1) {
			used[string(use[1])] = true
		}
	}
	var messages tsx.Object
	for _, message := range p.Messages {
		if used[message[0]] {
			messages = append(messages, tsx.Property{Key: message[0], Value: tsx.String(message[1])})
		}
	}
	p.site.Const("export const messages", nil, messages)
	p.add(p.site.File)
}
