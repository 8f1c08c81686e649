package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// loginNote says that the blueprint shows a user's data, or how to see what a login hid from it.
func (b *Book) loginNote() []doc.Block {
	switch {
	case b.Site.Overrides.Login == authz.ByRecording:
		recorded := b.T("overview.recorded", b.Site.Overrides.RecordedAt.UTC().Format("2006-01-02 15:04 UTC"))
		return []doc.Block{doc.Note{Text: doc.Words(doc.Strong(b.T("overview.logged-in")), doc.Plain(recorded), doc.Plain(b.T("overview.logged-in-care")))}}
	case b.Site.Overrides.Login != "":
		return []doc.Block{doc.Note{Text: doc.Words(doc.Strong(b.T("overview.logged-in")), doc.Plain(b.T("overview.logged-in-care")))}}
	case b.metLoginWall():
		return []doc.Block{doc.Note{Text: doc.Words(
			doc.Strong(b.T("overview.login-wall")),
			doc.Plain(b.T("overview.login-own-app")), doc.Code("--own-site --login-url PATH --username NAME"),
			doc.Plain(b.T("overview.login-or-session")), doc.Code("--own-site --storage-state FILE"),
			doc.Plain(b.T("overview.login-record")), doc.Code("--har FILE"),
		)}}
	}
	return nil
}

// metLoginWall reports whether the site turned us away, or has a page to log in at.
func (b *Book) metLoginWall() bool {
	isLoginPage := func(address string) bool {
		u, err := weburl.Absolute(address)
		return err == nil && weburl.Origin(u) == b.Site.Origin && weburl.IsLogin(u)
	}
	inventory := &b.SiteInventory
	return slices.ContainsFunc(b.Records, func(r blueprint.Record) bool { return r.Reason == authz.NeedsLogin }) ||
		slices.ContainsFunc(inventory.Pages, func(p blueprint.Page) bool { return isLoginPage(p.URL) }) ||
		slices.ContainsFunc(slices.Concat(inventory.Pending, inventory.Excluded), func(e coverage.Entry) bool { return isLoginPage(e.URL) })
}
