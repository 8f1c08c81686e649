package explore

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// rank orders the actions by what they are likely to teach.
type rank int

const (
	creation rank = iota
	// A form with a select may need a record that another form makes.
	dependentCreation
	revision
	otherForm
	search
	opening
	otherClick
)

// task is a form to submit or a control to click.
type task struct {
	rank    rank
	page    *Page
	url     *url.URL
	form    *operate.Form
	control *operate.Control
	// waits is how often it gave way to forms that may make what it needs.
	waits int
	// administers says that it is about users, groups, roles or settings.
	administers bool
}

func (x *explorer) newTask(r rank, p *Page, u *url.URL, f *operate.Form, c *operate.Control) *task {
	t := &task{rank: r, page: p, url: u, form: f, control: c}
	subject, _, _ := strings.Cut(p.Title, " - ")
	onAdminPage := x.inSettings[key(u)] || route.Administers(x.Routes.Pattern(u)) || route.NamesPeople(subject)
	// A button of the menu is about something else than the page.
	t.administers = (onAdminPage && (c == nil || !c.Navigational())) || (f != nil && len(intent.Passwords(f)) > 0)
	return t
}

func (x *explorer) nameTask(t *task) string {
	if t.form != nil {
		return "Submit " + x.formID(t.page, t.form, "")
	}
	if e := t.page.find(t.control); e != nil {
		return "Click " + e.Ref
	}
	return `Click "` + locate.Plain(t.control.Name) + `"`
}

// plan queues what can be done on a scene of p.
func (x *explorer) plan(p *Page, s *pilot.Scene) {
	if x.MaxActions == 0 || s.Document.Method == http.MethodPost {
		return // the answer to a POST cannot be opened again
	}
	if !x.aimedAt(s.Address) {
		return
	}
	once := func(parts ...string) bool {
		id := digits.ReplaceAllString(strings.Join(parts, "\n"), "")
		known := x.planned[id]
		x.planned[id] = true
		return !known
	}
	pattern := x.Routes.Pattern(s.Address)
	serving := intent.FormButtons(s.Screen)
	for i := range s.Forms {
		f := &s.Forms[i]
		if f.Hidden {
			continue
		}
		at, button := x.setting(s, f, false), cmp.Or(intent.Button(f), &operate.Control{})
		scope := pattern
		if u, err := weburl.Absolute(f.Action); intent.Searches(f) {
			scope = ""
		} else if err == nil && key(u) != key(s.Address) {
			scope = x.Routes.Pattern(u)
		} else if place := route.Locate(pattern); f.Heading != "" && place.Role == route.List && !route.IsDynamic(pattern) {
			scope = f.Heading + f.Selector // one form above several views of a list
		}
		switch {
		case !once(scope, pilot.FieldKeys(f), button.Name, fmt.Sprint(at.Own)) || !x.allowed(p, f, at):
		case intent.Searches(f) && button.Selector == "" && len(sample.Values{Stamp: "0"}.Query(f)) == 0:
			x.omit(&x.Unreached, p, "Submit "+x.formID(p, f, ""), "it is a filter with no button, search box or list in sight")
		default:
			x.tasks = append(x.tasks, x.newTask(rankForm(f, button, at), p, s.Address, f, nil))
		}
	}
	for _, c := range slices.Concat(s.Controls, s.Clickable) {
		scope, name := pattern, c.Name
		if c.Navigational() || rankClick(&c) == otherClick && name != "" {
			scope = ""
		} else if c.Role != "button" && c.Role != "tab" && c.Role != "link" || name == "" {
			name = c.Selector // one row stands for its list
		}
		if !clickable(&c) || !once(scope, name) {
			continue
		}
		if reason := safemode.Button(&c); reason != "" {
			x.omit(&x.Skipped, p, describe("button", &c), reason)
		} else if !serving[c.Handle] && promising(&c) {
			x.tasks = append(x.tasks, x.newTask(rankClickAt(&c, pattern), p, s.Address, nil, &c))
		}
	}
}

func clickable(c *operate.Control) bool {
	if isLink(c) || c.Disabled || c.Type == "file" || intent.LogsIn(c) || intent.Federates(c) {
		return false
	}
	if href, ok := c.Attributes["href"]; ok && href != "" && href != "#" && href != "#!" && !strings.HasPrefix(href, "javascript:") {
		return strings.HasPrefix(href, "#") && strings.Contains(c.Hints, "toggle=")
	}
	return elementTypes[c.Role] == "" || c.Role == "link"
}

// promising leaves out what leads nowhere, and the bare icon that may do anything.
func promising(c *operate.Control) bool {
	if c.Role == "" && c.Owner != "" {
		return false // a part of a form's widget, or a wrapper of its button
	}
	if c.Region == "pagination" || c.Region == "breadcrumb" || intent.Toggles(c) {
		return false
	}
	return intent.Creates(c) || (intent.HasWords(c) && (!intent.Detours(c) || intent.Opens(c)))
}

func rankForm(f *operate.Form, button *operate.Control, at safemode.Setting) rank {
	switch {
	case intent.Searches(f):
		return search
	case at.Own:
		return revision
	case !at.Creates && !intent.Creates(button) && !intent.Creates(&operate.Control{Name: f.Heading}) && button.Selector != "":
		return otherForm
	case slices.ContainsFunc(f.Editable(), func(c operate.Control) bool { return c.Type == "select" || c.Type == "picker" }):
		return dependentCreation
	}
	return creation
}

// rankClickAt puts last a button whose form would be left alone, a menu, whose links are followed anyway, and a bare icon with no role.
func rankClickAt(c *operate.Control, pattern string) rank {
	r := rankClick(c)
	if r == creation && (safemode.Place(pattern, c.Name) != "" || c.Role == "menu" || (c.Role == "" && !intent.HasWords(c))) {
		return otherClick
	}
	return r
}

func rankClick(c *operate.Control) rank {
	_, toggles := c.Attributes["aria-expanded"]
	switch {
	case intent.Creates(c):
		return creation
	case intent.Opens(c) || c.Role == "" && c.Name != "" || c.Role == "tab" || c.Navigational() && c.Name != "" && !toggles:
		return opening
	}
	return otherClick
}

func (x *explorer) setting(s *pilot.Scene, f *operate.Form, opened bool) safemode.Setting {
	at := safemode.Setting{Screen: s.Screen, Pattern: x.Routes.Pattern(s.Address), LoggedIn: x.session.LoggedIn(), Own: x.owner(f) != nil, Opened: opened}
	role := route.Locate(at.Pattern).Role
	at.Creates, at.Shows, at.Edits, at.Dynamic = role == route.Create, role == route.View, role == route.Edit, route.IsDynamic(at.Pattern)
	if x.Login != nil {
		at.Username = x.Login.Username
	}
	for _, address := range []string{f.Action, cmp.Or(intent.Button(f), &operate.Control{}).URL} {
		if u, err := weburl.Absolute(address); err == nil && !x.InScope(u) || strings.HasPrefix(address, "mailto:") {
			at.Foreign = true
		}
	}
	return at
}

// allowed asks safe mode about a form, and lists what it leaves alone.
func (x *explorer) allowed(p *Page, f *operate.Form, at safemode.Setting) bool {
	name := "form " + x.formID(p, f, "")
	if b := intent.Button(f); b != nil {
		name = describe(name, b)
	}
	if u, err := weburl.Absolute(f.Action); err == nil && x.excluded(u) != nil {
		x.omit(&x.Skipped, p, name, "it is sent to "+x.family(u)+", which --exclude names")
		return false
	}
	if reason := safemode.Form(f, at); reason != "" {
		x.omit(&x.Skipped, p, name, reason)
		x.Forbid(f)
		return false
	}
	for _, c := range f.Editable() {
		_, multiple := c.Attributes["multiple"]
		for _, o := range c.Options {
			if reason := safemode.Choice(o.Label, o.Value); reason != "" && (!multiple || c.Required) {
				x.omit(&x.Skipped, p, `option "`+o.Label+`" of `+name, reason)
			}
		}
	}
	return true
}
