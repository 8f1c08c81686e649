package wire

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// markForms gives each form that the old site answered its place in the API.
func (w *Wiring) markForms(page *dom.Page) {
	for form := range page.Body().All() {
		at := partIndex(form, "Form")
		if at < 0 {
			continue
		}
		fields := fieldsOf(form)
		passwords := dom.Without(fields, func(n *dom.Node) bool { return n.Attr("type") != "password" })
		seen := w.plan.FormAt(page.URL.String(), seenNames(fields))
		part := form.Parts[at]
		switch r := w.plan.Named(seen.Entity); {
		case len(passwords) > 0:
			part = w.accountForm(page, part, fields, passwords, seen.Purpose)
		case r != nil && strings.HasPrefix(seen.Purpose, "create"):
			part = recordForm(r, fields)
		case w.plan.IsApp() && seen.Purpose != "contact":
		default:
			w.markInbox(page, form, fields)
		}
		form.Parts = slices.Replace(slices.Clone(form.Parts), at, at+1, part)
	}
}

func formKey(fields []*dom.Node) string { return strings.Join(seenNames(fields), "\n") }

// pagesByForm lists the pages that have each form.
func pagesByForm(site *dom.Site) map[string][]*dom.Page {
	pages := map[string][]*dom.Page{}
	for _, page := range site.Pages {
		for form := range page.Body().All() {
			if partIndex(form, "Form") < 0 {
				continue
			}
			if key := formKey(fieldsOf(form)); !slices.Contains(pages[key], page) {
				pages[key] = append(pages[key], page)
			}
		}
	}
	return pages
}

func fieldsOf(form *dom.Node) (fields []*dom.Node) {
	for n := range form.All() {
		if n.Is("textarea", "select") || (n.Is("input") && !slices.Contains([]string{"submit", "button", "reset", "image"}, n.Attr("type"))) {
			fields = append(fields, n)
		}
	}
	return fields
}

func seenNames(fields []*dom.Node) (names []string) {
	for _, field := range fields {
		names = append(names, cmp.Or(seenAttr(field, "name"), seenAttr(field, "id")))
	}
	return names
}

// accountForm wires the form for logging in, or for signing up. Any other with a password stays without a job.
func (w *Wiring) accountForm(page *dom.Page, part dom.Part, fields, passwords []*dom.Node, purpose string) dom.Part {
	at := slices.IndexFunc(fields, func(n *dom.Node) bool { return n.Attr("type") == "email" })
	if at < 0 {
		at = slices.IndexFunc(fields, func(n *dom.Node) bool { return n.Is("input") && cmp.Or(n.Attr("type"), "text") == "text" })
	}
	login := dom.Part{Name: "LoginForm"}
	switch {
	case at < 0:
		return part
	case purpose == "sign-up" && w.plan.SignUp:
		login.Props = []dom.Prop{prop("send", &dom.Live{Kind: dom.SignUp})}
	case purpose != "login":
		return part
	case w.Login == "" && w.plan.IsLoginPage(page.URL.String()):
		w.Login = page.Path
	}
	w.plan.HasLogin = true
	for _, field := range fields {
		if name := field.Attr("name"); name == "email" || name == "password" {
			field.Remove("name")
		}
	}
	fields[at].Set("name", "email")
	passwords[0].Set("name", "password")
	return login
}

// recordForm names a form's fields as the columns that they fill: repo_name is the name.
func recordForm(r *plan.Resource, fields []*dom.Node) dom.Part {
	filled := map[*plan.Column]string{}
	for _, field := range fields {
		name := seenAttr(field, "name")
		c := r.Column(name)
		if words := apinames.Words(name); c == nil && len(words) > 1 && apinames.Entity(words[0]) == r.Entity.Name {
			c = r.Column(strings.Join(words[1:], " "))
		}
		if c != nil && slices.Contains(r.Inputs(), c) && cmp.Or(filled[c], name) == name {
			filled[c] = name
			field.Set("name", c.Key)
		} else {
			field.Remove("required")
		}
	}
	for _, c := range r.Inputs() {
		if filled[c] == "" {
			c.MakeOptional()
		}
	}
	return dom.Part{Name: "RecordForm", Props: []dom.Prop{
		prop("shape", &dom.Live{Kind: dom.Shape, Resource: r}), prop("save", function(r, plan.Create)), prop("next", listPage{r}),
	}}
}

// listPage is the page that lists a resource, which is known only once all pages are marked.
type listPage struct{ *plan.Resource }

// Path implements dom.Place.
func (l listPage) Path() string { return cmp.Or(l.Page, managePath(l.Resource)) }

var brackets = regexp.MustCompile(`\[\]$`)

// markInbox has a form's messages stored. A field with no name that a column can have gets one from its label.
func (w *Wiring) markInbox(page *dom.Page, form *dom.Node, fields []*dom.Node) {
	pages := w.formPages[formKey(fields)]
	var columns []plan.FormField
	var taken []string
	renamed := map[string]string{}
	for i, field := range fields {
		name, kind := field.Attr("name"), field.Attr("type")
		if known := renamed[name]; known != "" && (kind == "radio" || kind == "checkbox" || brackets.MatchString(name)) {
			field.Set("name", known)
			continue
		} else if kind == "file" {
			field.Set("name", cmp.Or(name, "file"))
			continue
		}
		column := plan.FormField{Name: name, Required: field.Has("required") && !field.Has("disabled"), IsEmail: kind == "email" && !field.Has("multiple"), MaxLength: plan.LineLength}
		column.IsChoice = field.Is("select") || kind == "checkbox" || kind == "radio"
		for _, candidate := range []string{name, snake(naming.OfText(labelOf(field), !w.plan.Original)), kind, fmt.Sprint("field_", i+1)} {
			if column.Name = candidate; plan.IsFreeKey(candidate, taken) && candidate != "text" {
				break
			}
		}
		if field.Is("textarea") {
			column.MaxLength = plan.TextLength
		}
		if limit, err := strconv.Atoi(field.Attr("maxlength")); err == nil && limit > 0 {
			column.MaxLength = min(limit, plan.TextLength)
		}
		if name != "" {
			renamed[name] = column.Name
		}
		field.Set("name", column.Name)
		columns, taken = append(columns, column), append(taken, column.Name)
	}
	name := "inquiry"
	if !slices.ContainsFunc(columns, func(c plan.FormField) bool { return !c.IsChoice }) {
		return // buttons and choices alone, as a cart has, are no message
	} else if !slices.ContainsFunc(fields, dom.Tagged("textarea")) && len(columns) <= 3 {
		if !slices.ContainsFunc(columns, func(c plan.FormField) bool { return c.IsEmail }) {
			return
		}
		name = "subscriber"
	}
	place := page.Name
	if len(pages) > 1 && name == "inquiry" { // a booking says what is booked by where it was sent from
		columns = append(columns, plan.FormField{Name: plan.SentFrom, IsChoice: true, MaxLength: plan.TextLength})
	}
	folder := path.Dir(strings.TrimSuffix(page.Path, "/"))
	if len(pages) > 1 && !slices.ContainsFunc(pages, func(other *dom.Page) bool { return !strings.HasPrefix(other.Path, folder+"/") }) {
		place = path.Base(folder)
	}
	names := naming.Within(name, strings.Join(naming.Words(place), " "), dom.NameOf(form, !w.plan.Original))
	form.Set("action", w.plan.Inbox(names, columns).Plain[plan.Create].Path)
}

func snake(words string) string { return strings.ReplaceAll(words, " ", "_") }

func labelOf(field *dom.Node) string {
	label := field.Closest(dom.Tagged("label"))
	if id := field.Attr("id"); label == nil && id != "" {
		label = field.Closest(dom.Tagged("form")).Find(func(n *dom.Node) bool { return n.Is("label") && n.Attr("for") == id })
	}
	if label != nil {
		return label.Words()
	}
	return cmp.Or(field.Attr("aria-label"), field.Attr("placeholder"))
}
