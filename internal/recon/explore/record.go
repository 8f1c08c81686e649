package explore

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// Record is something that the run created, and what it then did with it.
type Record struct {
	appmap.Record
	// Base is the route.Place of its resource.
	Base string
	// Steps are the roles that were seen or carried out, and Pages where.
	Steps []route.Role
	Pages []string
	// Deletable is set if its page or its row offers to delete it.
	Deletable bool

	// Legs are the moves that made it, found it and edited it.
	Legs []Leg
	// Stamp stands in what was typed for it, and its addresses start with Root.
	Stamp, Root string
	// Horizon is how many addresses were known before it existed.
	Horizon int
}

func (r *Record) add(step route.Role, p *Page) {
	if !slices.Contains(r.Steps, step) {
		r.Steps = append(r.Steps, step)
	}
	if !slices.Contains(r.Pages, p.ID) {
		r.Pages = append(r.Pages, p.ID)
	}
}

// owner returns the run's record whose text a form holds, or nil.
func (x *explorer) owner(f *operate.Form) *Record {
	for _, r := range x.Records {
		if slices.ContainsFunc(f.Editable(), func(c operate.Control) bool { return c.TakesText() && mentions(c.Value, r.Stamp, "") }) {
			return r
		}
	}
	return nil
}

func (x *explorer) newRecord(p *Page, before, after *pilot.Scene, trigger, typed string) *Record {
	r := &Record{Horizon: len(x.Addresses), Record: appmap.Record{Value: typed, Via: trigger + " on " + p.ID, Evidence: appmap.InBrowser}}
	if after.Accepted() {
		r.Evidence = appmap.Sent
	}
	place := route.Locate(x.Routes.Pattern(before.Address))
	r.Base = place.Base
	// A list's own address names it. Elsewhere, as for a comment under a post, the request does.
	names := []string{route.Name(place.Base)}
	heading := route.Noun(before.Heading)
	if place.Role == route.View || !locate.Lasts(heading) {
		heading = "" // it names another record
	}
	onList := place.Role == route.List && strings.HasSuffix(place.Base, "s") && strings.EqualFold(route.Noun(before.Heading), names[0])
	if place.Role != route.Create && !onList {
		names = []string{heading, names[0]}
		for _, w := range after.Writes {
			if to := route.Locate(x.Routes.Pattern(w.URL)); strings.HasSuffix(to.Base, "s") || to.Role == route.Create || to.Base == place.Base {
				names = slices.Insert(names, 0, route.Name(to.Base))
				if place.Role != route.List {
					r.Base = to.Base
				}
			}
		}
	}
	r.Resource = cmp.Or(append(names, heading, locate.Stem(before.Title), "Record")...)
	r.add(route.Create, p)
	x.noteSent(r, after.Writes)
	x.Records = append(x.Records, r)
	x.Notef("submitted a new record (%s): %s", r.Resource, cmp.Or(typed, "by "+trigger))
	return r
}

// place notes where a record's page is.
func (x *explorer) place(r *Record, u *url.URL) {
	r.Path = x.show(u)
	// An id that was known before is that of the record's parent.
	root := route.Root(r.Path, r.Stamp)
	if !slices.ContainsFunc(x.Addresses[:r.Horizon], func(a Address) bool { return appmap.Under(x.show(a.URL), root) }) {
		r.Root = root
	}
}

// isOwn reports whether u is a page of one of the run's records.
func (x *explorer) isOwn(u *url.URL) bool {
	return slices.ContainsFunc(x.Records, func(r *Record) bool { return appmap.Under(x.show(u), r.Root) })
}

// credit names the record in the transition that made it.
func (x *explorer) credit(r *Record, transition int) { x.Transitions[transition].Created = r.Resource }

// conclude follows a submission that the app took to the record's own pages.
func (x *explorer) conclude(sub *submission, from, to *Page, start, after *pilot.Scene, trigger string) error {
	if sub.owner != nil {
		sub.owner.add(route.Edit, from)
		x.walked(sub.owner, route.Edit, after)
	}
	r := sub.made
	if r == nil {
		return nil
	}
	x.credit(r, len(x.Transitions)-1)
	r.Value = sub.typed
	x.walked(r, route.Create, after)
	s, p := after, to
	if x.isNew(r, s.Address) && s.Document.Method != http.MethodPost && (r.heads(s) || route.IsDynamic(x.Routes.Pattern(s.Address)) && route.Locate(x.Routes.Pattern(s.Address)).Role != route.List) {
		return x.inspect(r, s, from, trigger)
	}
	onCreatePage := route.Locate(x.Routes.Pattern(s.Address)).Role == route.Create
	if r.link(x, s) == nil && (!sub.shownOn(s) || key(s.Address) != key(start.Address) || onCreatePage) {
		r.seen(s)
		list := x.listOf(from, start.Address)
		if list == nil {
			return nil
		}
		var err error
		if s, err = x.Open(list); err != nil || s.Fault() != "" {
			return err
		}
		if p, err = x.pageFor(s, from, trigger, appmap.ByForm); err != nil {
			return err
		}
	}
	if s == after && r.link(x, s) == nil && r.Evidence == appmap.Sent && s.Document.Method != http.MethodPost && sub.shownOn(s) {
		// A script may show what the server never kept.
		var err error
		if s, err = x.Open(s.Address); err != nil {
			return err
		}
	}
	if !r.seen(s) {
		return x.probe(r, s, p, trigger)
	}
	r.add(route.List, p)
	x.walked(r, route.List, s)
	return x.openRecord(r, s, p, trigger)
}

// probe looks behind the new links of a list that names its records by number. The newest is at one end.
func (x *explorer) probe(r *Record, list *pilot.Scene, p *Page, trigger string) error {
	var candidates []operate.Control
	for _, c := range list.Links() {
		if u, ok := destination(&c); ok && x.InScope(u) && safemode.Link(&c) == "" && !weburl.IsFile(u) {
			if place := route.Locate(x.Routes.Pattern(u)); place.Base == r.Base && (place.Role == route.View || place.Role == route.Edit) && x.isNew(r, u) {
				candidates = append(candidates, c)
			}
		}
	}
	if len(candidates) > 2 {
		candidates = []operate.Control{candidates[0], candidates[len(candidates)-1]}
	}
	for _, c := range candidates {
		u, _ := destination(&c)
		s, err := x.Open(u)
		if err != nil {
			return err
		}
		if r.seen(s) {
			r.add(route.List, p)
			x.walked(r, route.List, list)
			r.followed(&c, list, s)
			return x.inspect(r, s, p, trigger)
		}
	}
	return nil
}

// seen reports whether a scene shows the record, which is the proof that it exists.
func (r *Record) seen(s *pilot.Scene) bool {
	shown := mentions(s.Text, r.Stamp, r.Value) || slices.ContainsFunc(s.Controls, func(c operate.Control) bool { return mentions(c.Value, r.Stamp, "") })
	if shown && r.Evidence == appmap.Sent {
		r.Evidence = appmap.Shown
	}
	return shown
}

func (r *Record) heads(s *pilot.Scene) bool { return mentions(s.Title+s.Heading, r.Stamp, r.Value) }

// isNew reports whether u was unknown until the record was made. An older link in its row leads to something else, such as its author.
func (x *explorer) isNew(r *Record, u *url.URL) bool {
	plain := func(u *url.URL) string { return u.Path + u.Fragment + " " + x.Routes.Pattern(u) }
	return !slices.ContainsFunc(x.Addresses[:r.Horizon], func(a Address) bool {
		return a.URL.Path == u.Path && (key(a.URL) == key(u) || x.Routes.IsVariant(u) && plain(a.URL) == plain(u) && !route.IsDynamic(x.Routes.Pattern(u)))
	})
}

// link returns the link by which a scene leads to the record, or nil.
func (r *Record) link(x *explorer, s *pilot.Scene) *operate.Control {
	var found *operate.Control
	for _, c := range s.Links() {
		u, ok := destination(&c)
		if !ok || !mentions(c.Name+c.Row, r.Stamp, r.Value) || !x.InScope(u) || safemode.Link(&c) != "" || weburl.IsFile(u) || !x.isNew(r, u) {
			continue
		}
		if mentions(c.Name, r.Stamp, r.Value) {
			return &c
		}
		found = cmp.Or(found, &c)
	}
	return found
}

// listOf returns the address of the list that a form's page belongs to, or nil.
func (x *explorer) listOf(p *Page, form *url.URL) *url.URL {
	base := route.Locate(x.Routes.Pattern(form)).Base
	for _, a := range x.Addresses {
		if route.Locate(x.Routes.Pattern(a.URL)) == (route.Place{Base: base, Role: route.List}) && safemode.URL(a.URL) == "" &&
			(!route.IsDynamic(base) || strings.HasPrefix(pilot.Path(form), strings.TrimSuffix(pilot.Path(a.URL), path.Ext(a.URL.Path)))) {
			return a.URL
		}
	}
	if p.parent != nil {
		return p.parent.Address
	}
	return nil
}

// openRecord goes from a list to the record, by its link or by a click in its row.
func (x *explorer) openRecord(r *Record, list *pilot.Scene, p *Page, trigger string) (err error) {
	row := slices.DeleteFunc(slices.Clone(list.Controls), func(c operate.Control) bool { return !mentions(c.Row, r.Stamp, r.Value) })
	r.Deletable = r.Deletable || slices.ContainsFunc(row, func(c operate.Control) bool { return intent.Deletes(&c) })
	handles := slices.DeleteFunc(slices.Concat(list.Controls, list.Clickable), func(c operate.Control) bool {
		if mentions(c.Name, r.Stamp, r.Value) {
			c.Name = "" // the record's text is no label
		} else if !mentions(c.Row, r.Stamp, r.Value) || !intent.Opens(&c) {
			return true
		}
		return !clickable(&c) || safemode.Button(&c) != ""
	})
	var s *pilot.Scene
	link := r.link(x, list)
	switch {
	case link != nil:
		u, _ := destination(link)
		s, err = x.Open(u)
	case len(handles) > 0 && x.affords(1, 1):
		x.Actions++
		s, err = x.Step(pilot.Looking, r.Stamp, func() error { return x.Press(&handles[0]) })
	default:
		return nil
	}
	switch {
	case err != nil || s.Fault() != "":
		return err
	case key(s.Address) != key(list.Address):
		if link != nil {
			r.followed(link, list, s)
		} else {
			x.walked(r, route.View, s)
		}
		return x.inspect(r, s, p, trigger)
	}
	x.noteHeld(p, s)
	if f := newForm(list, s); f != nil && x.owner(f) == r {
		x.formID(p, f, "a click in the new record's row")
		return x.submit(p, s, f, false)
	}
	return nil
}

// inspect maps the record's page, and the page that edits it.
func (x *explorer) inspect(r *Record, s *pilot.Scene, from *Page, trigger string) error {
	r.seen(s)
	x.place(r, s.Address)
	x.Routes.Record(s.Address, r.Stamp)
	if i := slices.IndexFunc(x.Addresses, func(a Address) bool { return key(a.URL) == key(s.Address) }); i >= 0 {
		x.Addresses[i].Via = via(trigger)
	}
	p, err := x.pageFor(s, from, trigger, appmap.ByForm)
	if err != nil {
		return err
	}
	r.add(route.View, p)
	// What stands in a row or in the menu is about something else.
	own := slices.DeleteFunc(slices.Clone(s.Controls), func(c operate.Control) bool {
		return c.Navigational() || c.Row != "" && !mentions(c.Row, r.Stamp, r.Value)
	})
	r.Deletable = r.Deletable || slices.ContainsFunc(own, func(c operate.Control) bool { return intent.Deletes(&c) })
	base := route.Locate(x.Routes.Pattern(s.Address)).Base
	for _, c := range s.Links() {
		u, ok := destination(&c)
		if !ok || key(u) == key(s.Address) || !x.InScope(u) || safemode.Link(&c) != "" || !x.isNew(r, u) || route.Locate(x.Routes.Pattern(u)) != (route.Place{Base: base, Role: route.Edit}) {
			continue
		}
		edit, err := x.Open(u)
		if err == nil && edit.Fault() == "" {
			_, err = x.pageFor(edit, p, trigger, appmap.ByForm)
		}
		return err
	}
	// The same button on another's record may have been planned already, and that form is left alone.
	if i := slices.IndexFunc(own, editButton); i >= 0 {
		x.tasks = slices.DeleteFunc(x.tasks, func(t *task) bool {
			return t.control != nil && t.control.Name == own[i].Name && x.Routes.Pattern(t.url) == x.Routes.Pattern(s.Address)
		})
		x.tasks = append(x.tasks, x.newTask(revision, p, s.Address, nil, &own[i]))
	}
	return nil
}

func editButton(c operate.Control) bool {
	return intent.Edits(&c) && !c.InForm && clickable(&c) && safemode.Button(&c) == ""
}
