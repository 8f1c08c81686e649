package explore

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
)

// Page is a mapped page, with what was seen of it.
type Page struct {
	appmap.Page
	Address *url.URL
	Screen  *operate.Screen
	// DataCalls is how many calls its scripts made while it loaded.
	DataCalls int
	// Later is the page at the end of the run, if it was revisited.
	Later *operate.Screen
	// Answer says that it answered a POST, so that only its Moves lead to it.
	Answer bool
	Moves  []pilot.Move

	parent  *Page
	formIDs map[string]string // by formKey
}

// add maps what the tab shows as a new page.
func (x *explorer) add(s *pilot.Scene, parent *Page, discovery string) (*Page, error) {
	u := weburl.Page(s.Address)
	p := &Page{Address: s.Address, Screen: s.Screen, DataCalls: s.DataCalls, parent: parent, formIDs: map[string]string{}, Page: appmap.Page{
		ID: appmap.ID("P", len(x.Pages)+1), URL: u.String(), Title: s.Title, Discovery: discovery, Snapshot: s.Snapshot(x.Vault.Clean), ElementCount: s.Count,
	}}
	p.Answer, p.Moves = s.Document.Method == http.MethodPost, x.withoutFailures(s.Trail)
	if parent != nil {
		p.Parent, p.Depth = parent.ID, parent.Depth+1
	}
	x.Pages, x.pages[key(u)] = append(x.Pages, p), p
	p.Path = x.show(u)
	finder := x.finder(s.Screen)
	for i := range s.Controls {
		p.Elements = append(p.Elements, x.element(&s.Controls[i], finder))
	}
	for i := range s.Forms {
		x.formID(p, &s.Forms[i], "")
	}
	x.Routes.Visited(u, s.Shape)
	x.follow(p, s.Screen)
	pattern := x.Routes.Pattern(u)
	x.samples[pattern] = append(x.samples[pattern], p)
	x.noteLogin(s)
	x.noteTraffic(p, s)
	x.Notef("%s %s", p.ID, p.Path)

	png, err := operate.Picture(x.Tab, x.Vault.Values())
	if err != nil {
		reason, err := x.setback(err)
		x.note(p.ID + " has no screenshot: " + reason)
		return p, err
	}
	p.Screenshot, err = x.Picture(p.ID, png)
	if err != nil {
		return p, &Ending{appmap.Stopped, err}
	}
	return p, nil
}

func (x *explorer) noteHeld(p *Page, s *pilot.Scene) {
	for _, c := range s.Held {
		x.omit(&x.Skipped, p, "request "+c.Method+" "+x.family(c.URL), c.Reason)
	}
}

// noteTraffic lists what the page wanted and did not get, since it may look different for that.
func (x *explorer) noteTraffic(p *Page, s *pilot.Scene) {
	x.noteHeld(p, s)
	for _, c := range s.Failed {
		x.note(fmt.Sprintf("The call %s %s was answered with %d %s, so pages may be incomplete.", c.Method, x.family(&url.URL{Scheme: c.URL.Scheme, Host: c.URL.Host, Path: c.URL.Path}), c.Status, http.StatusText(c.Status)))
	}
	for _, a := range x.Tab.Attempts() {
		u, err := url.Parse(a.URL)
		if err != nil || a.Refused == nil || a.Refused.Reason == pilot.SafeMode || a.Refused.Reason == authz.Tracker {
			continue
		}
		switch a.Kind {
		case ledger.KindStream:
			x.note("The app opens a WebSocket or an event stream, which is not let through: live updates were not seen.")
		case ledger.KindData, ledger.KindScript, ledger.KindStylesheet:
			x.note("Some " + string(a.Kind) + " requests to " + weburl.Origin(u) + " got no answer (" + a.Refused.Reason + "), so pages may be incomplete.")
		}
	}
}

var elementTypes = map[string]string{
	"link": "link", "textbox": "textbox", "searchbox": "textbox", "spinbutton": "textbox", "checkbox": "checkbox", "switch": "checkbox",
	"menuitemcheckbox": "checkbox", "radio": "radio", "menuitemradio": "radio", "combobox": "combobox", "listbox": "combobox", "slider": "slider",
}

func (x *explorer) finder(s *operate.Screen) *locate.Finder { return locate.On(s, x.Stamps, x.Clean) }

func (x *explorer) element(c *operate.Control, finder *locate.Finder) appmap.Element {
	x.elements++
	e := appmap.Element{
		Ref: appmap.ID("E", x.elements), Type: cmp.Or(elementTypes[c.Role], "button"), Role: c.Role, Name: locate.Plain(c.Name),
		Attributes: maps.Clone(c.Attributes), TestID: c.Attributes["data-testid"], Selector: c.Selector, Locator: finder.Find(c).Target().Locator,
	}
	delete(e.Attributes, "data-testid")
	note := func(applies bool, text string) {
		if applies {
			e.Notes = append(e.Notes, text)
		}
	}
	note(e.Role != e.Type, "role="+c.Role)
	note(c.Region != "", c.Region)
	note(c.Required, "required")
	note(c.Disabled, "disabled")
	note(c.Checked, "checked")
	note(e.Name == "" && c.Label != "", `beside "`+c.Label+`"`)
	note(e.Type == "button" && intent.IsPrimary(c), "Primary CTA")
	u, leads := destination(c)
	if leads {
		e.Destination = x.show(u)
		note(!x.InScope(u), "external")
	}
	if leads && x.InScope(u) {
		note(safemode.Link(c) != "", "left alone by safe mode")
	} else if !leads && (e.Type == "button" || e.Type == "link") {
		note(safemode.Button(c) != "", "left alone by safe mode")
	}
	return e
}

// destination is where a link leads, unless that is a place on its own page.
func destination(c *operate.Control) (*url.URL, bool) {
	u, err := weburl.Absolute(c.URL)
	if href, has := c.Attributes["href"]; err != nil || c.Tag == "button" || c.Tag == "input" || has && (href == "" || href[0] == '#' && !strings.HasPrefix(href, "#/") && !weburl.IsHashRoute(u)) {
		return nil, false
	}
	return u, true
}

func isLink(c *operate.Control) bool {
	_, leads := destination(c)
	return leads
}

// formKey tells a form from the others on its page, whatever has been typed into it.
func formKey(f *operate.Form) string { return f.Selector + " " + pilot.FieldKeys(f) }

// formID lists a form on its page, if it is new there.
func (x *explorer) formID(p *Page, f *operate.Form, openedBy string) string {
	if id, ok := p.formIDs[formKey(f)]; ok {
		if openedBy != "" {
			*p.form(id) = x.describeForm(id, p, f, openedBy) // it was listed while it was hidden
		}
		return id
	}
	x.forms++
	id := appmap.ID("F", x.forms)
	p.Forms, p.formIDs[formKey(f)] = append(p.Forms, x.describeForm(id, p, f, openedBy)), id
	return id
}

func (p *Page) form(id string) *appmap.Form {
	return &p.Forms[slices.IndexFunc(p.Forms, func(f appmap.Form) bool { return f.ID == id })]
}

func (x *explorer) describeForm(id string, p *Page, f *operate.Form, openedBy string) appmap.Form {
	form := appmap.Form{ID: id, Method: f.Method, Selector: f.Selector, Action: f.Action, OpenedBy: openedBy}
	if u, err := weburl.Absolute(f.Action); err == nil {
		form.Action = x.show(u)
	}
	for _, c := range f.Fields {
		field := appmap.Field{Name: c.Key(), Type: c.Type, Label: c.Label, Required: c.Required}
		for _, o := range c.Options {
			field.Options = append(field.Options, o.Label)
		}
		if c.Type == "hidden" {
			field.Name, field.Label = c.Attributes["name"], ""
		}
		if e := p.find(&c); e != nil && !c.Hidden {
			field.Refs, field.Locator = []string{e.Ref}, e.Locator
		}
		// A group of radio buttons or checkboxes is one field with options.
		if last := len(form.Fields) - 1; last >= 0 && (c.Type == "radio" || c.Type == "checkbox") && form.Fields[last].Name == field.Name && form.Fields[last].Type == c.Type {
			group := &form.Fields[last]
			if group.Options == nil {
				group.Options, group.Label = []string{group.Label}, ""
			}
			group.Options, group.Refs = append(group.Options, c.Label), append(group.Refs, field.Refs...)
			continue
		}
		form.Fields = append(form.Fields, field)
	}
	if b := intent.Button(f); b != nil && p.find(b) != nil {
		form.Button = p.find(b).Ref
	}
	return form
}

// find returns the page's entry for a control, or nil.
func (p *Page) find(c *operate.Control) *appmap.Element {
	if i := slices.IndexFunc(p.Elements, func(e appmap.Element) bool { return e.Selector == c.Selector && e.Role == c.Role }); i >= 0 {
		return &p.Elements[i]
	}
	return nil
}

// reveal adds to a page the dialog or form that an action brought up.
func (x *explorer) reveal(p *Page, s *pilot.Scene, trigger string) {
	finder := x.finder(s.Screen)
	for i := range s.Controls {
		if c := &s.Controls[i]; (c.InForm || c.Region == "dialog") && p.find(c) == nil {
			e := x.element(c, finder)
			e.Notes = append(e.Notes, "appears after "+trigger)
			p.Elements = append(p.Elements, e)
			p.ElementCount++
		}
	}
}
