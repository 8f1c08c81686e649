package wire

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

var (
	newLabel    = regexp.MustCompile(`^\+? ?(?:(?:add|create)(?: an?)?(?: new)?|new)(?: (.+))?$|^(?:新規(?:作成|登録)?|追加|作成)$`)
	editLabel   = regexp.MustCompile(`^(edit|編集)$`)
	deleteLabel = regexp.MustCompile(`^(delete|delete this \w+|削除)$`)
	logOutLabel = regexp.MustCompile(`^((log|sign) ?out|ログアウト)$`)
)

// markControls gives their jobs to the buttons that say they create, edit or delete a record, or log out.
func (w *Wiring) markControls(page *dom.Page, listed []*plan.Resource) {
	d := w.detailAt(page)
	for _, n := range slices.Collect(page.Body().All()) {
		if !w.isIdle(n) {
			continue
		}
		label := strings.ToLower(cmp.Or(seenWords(n), seenAttr(n, "aria-label"), seenAttr(n, "title")))
		switch r := w.createdBy(label, listed); {
		case r != nil: // the form that it opened was captured with nothing behind it
			n.Parts = dom.Without(n.Parts, opensPanel)
			act(n, prop("next", managePath(r)+"/new"))
		case d != nil && editLabel.MatchString(label) && n.Parts == nil:
			act(n, prop("next", editorOf(d.Resource)))
		case d != nil && deleteLabel.MatchString(label) && n.Parts == nil:
			act(n, prop("action", &dom.Live{Kind: dom.Removal, Resource: d.Resource}), prop("next", listPage{d.Resource}), prop("deletes", true))
		case w.plan.Guarded && logOutLabel.MatchString(label) && !slices.ContainsFunc(n.Parts, opensPanel):
			act(n, prop("action", &dom.Live{Kind: dom.LogOut}), prop("next", loginPage{w}))
		}
	}
}

// isIdle tells a button, or a link to no page of the project, that at most opens a panel.
func (w *Wiring) isIdle(n *dom.Node) bool {
	href, _, _ := strings.Cut(n.Attr("href"), "?")
	isControl := n.Is("button") || (n.Is("a") && (len(href) <= 1 && href != "/" || slices.Contains(w.content.Routes.Stubs, href)))
	isSubmit := n.Is("button") && n.Attr("type") != "button" && n.Closest(func(a *dom.Node) bool { return a.Is("form") && a.Parts != nil }) != nil
	inRow := isControl && n.Closest(func(a *dom.Node) bool { return partIndex(a, rowPart) >= 0 }) != nil
	return isControl && !isSubmit && !inRow && !n.Has("disabled") && !slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return p.Name != "MenuItem" && !opensPanel(p) })
}

func opensPanel(p dom.Part) bool { return p.Name == "DisclosureTrigger" || p.Name == "DialogTrigger" }

// createdBy returns the resource that a label such as "New issue" or "New record" makes one of, or nil.
func (w *Wiring) createdBy(label string, listed []*plan.Resource) *plan.Resource {
	found := newLabel.FindStringSubmatch(label)
	if found == nil {
		return nil
	} else if r := w.plan.Named(apinames.Entity(found[1])); r != nil {
		return r
	} else if len(listed) > 0 && slices.Contains([]string{"", "record", "item", "entry"}, found[1]) {
		return listed[0]
	}
	return nil
}

func act(n *dom.Node, props ...dom.Prop) {
	if n.Is("a") {
		n.Set("href", "#")
	}
	n.Remove("type")
	n.AddPart(0, "ActionButton", props...)
}

type loginPage struct{ *Wiring }

// Path implements dom.Place.
func (l loginPage) Path() string { return l.LoginPath() }

// LoginPath is that of the captured login page, or else a free one for the project's own.
func (w *Wiring) LoginPath() string { return cmp.Or(w.Login, "/manage/login") }
