package chapter

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// account adds how users log in, and what that opens.
func (p *page) account() {
	l := p.Login
	if l == nil {
		return
	}
	t := doc.Table{Head: p.Each("overview.glance-columns")}
	row := func(id lang.ID, answer ...doc.Text) {
		if text := doc.Words(answer...); len(text) > 0 {
			t.Row(doc.Strong(p.T(id)), text)
		}
	}
	row("account.how", p.Statement(blueprint.Finding{Refs: l.Refs}), p.Basis(l.Refs))
	row("account.log-in", p.entrance(&l.Entrance))
	row("account.sends", code(l.IdentityField), code(l.PasswordField))
	row("account.kept-in", code(l.Session.Cookie), code(l.Session.StorageKey))
	row("account.renewed-by", code(p.endpointNamed(l.Session.Refresh)))
	row("account.sign-up", p.entrance(l.SignUp))
	row("account.password-reset", p.entrance(l.PasswordReset))
	row("account.log-out", p.entrance(l.LogOut))
	row("account.roles", listed(p.Book, l.Roles, few, code))
	guarded := each(where(p.API.Endpoints, func(e blueprint.Endpoint) bool { return e.Access.NeedsSession() }), func(e blueprint.Endpoint) string { return e.String() })
	row("account.with-session", listed(p.Book, slices.Concat(l.GuardedPages, guarded), few, code))
	p.section("account.title")
	p.add(t)
}

// entrance names a step's page, and the request that its form makes.
func (b *Book) entrance(e *blueprint.Entrance) doc.Text {
	if e == nil {
		return nil
	}
	request := b.requestOf(e)
	if e.Page == "" || request == "" {
		return code(cmp.Or(Readable(e.Page), request))
	}
	return doc.Words(code(Readable(e.Page)), doc.Plain("→"), code(request))
}

func (b *Book) requestOf(e *blueprint.Entrance) string {
	if e.Endpoint == "" && e.Form != nil && e.Form.Method != "" {
		return e.Form.Method + " " + cmp.Or(b.local(e.Form.Action), e.Page)
	}
	return b.endpointNamed(e.Endpoint)
}

func (b *Book) endpointNamed(name string) string {
	if i := slices.IndexFunc(b.API.Endpoints, func(e blueprint.Endpoint) bool { return e.Name == name }); i >= 0 {
		return b.API.Endpoints[i].String()
	}
	return ""
}

// addLogin draws the way in to screens that were captured logged in. nodes are the screens', and the entry is the first.
func (b *Book) addLogin(d *diagram.Diagram, nodes map[string]int) {
	l := b.Login
	if l == nil || !l.Inside || len(nodes) == 0 {
		return
	}
	nodeOf := func(e *blueprint.Entrance, note lang.ID) int {
		if at, isScreen := nodes[e.Screen]; isScreen {
			return at
		}
		n := diagram.Node{Title: cmp.Or(Readable(e.Page), b.T(note)), Note: b.T(note), Class: diagram.Gap}
		if e.Form != nil {
			n.Class = diagram.Fact
		}
		return d.Add(n)
	}
	login := nodeOf(&l.Entrance, "account.log-in")
	if login != 0 {
		d.Join(diagram.Edge{From: login, To: 0, Label: b.T("account.with-session")})
	}
	for _, step := range []struct {
		*blueprint.Entrance
		note lang.ID
	}{{l.SignUp, "account.sign-up"}, {l.PasswordReset, "account.password-reset"}} {
		if step.Entrance != nil && step.Page != "" && step.Screen == "" {
			d.Join(diagram.Edge{From: login, To: nodeOf(step.Entrance, step.note), Dashed: true})
		}
	}
}
