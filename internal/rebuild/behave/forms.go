package behave

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// markForms hands the forms that the old site answered to the project. One that goes to another site, or only
// builds a link as a search box does, stays as it is.
func (m *marker) markForms() {
	for form := range m.Body().All() {
		if !form.Is("form") || hasParts(form) {
			continue
		}
		method, action := strings.ToLower(form.Attr("method")), form.Attr("action")
		takesMessage := form.Find(func(n *dom.Node) bool {
			return n.Is("textarea") || n.Attr("type") == "password" || n.Attr("type") == "email"
		}) != nil
		if strings.Contains(action, ":") || method == "dialog" || (method != "post" && !takesMessage) {
			continue
		}
		form.Remove("action", "method", "novalidate", "enctype", "target")
		form.AddPart(0, "Form")
		findSendButton(form)
		enableSending(form)
		// The browser now checks what the old site's script or server did.
		for field := range form.All() {
			if !isField(field) {
				continue
			}
			isInsisted := (field.Attr("aria-required") == "true" || isMarkedRequired(field)) && field.Attr("type") != "checkbox"
			if nameField(field); isInsisted || isRequiredConsent(form, field) {
				field.Set("required", "")
			}
		}
	}
}

var sendLabel = regexp.MustCompile(`(?i)\b(send|submit|subscribe|sign up|envoyer|enviar|senden)\b|送信|確認|申し?込|提交|发送`)

func isSubmit(n *dom.Node) bool {
	return n.Attr("type") == "submit" || n.Attr("type") == "image" || (n.Is("button") && !n.Has("type"))
}

// findSendButton lets the button send that a script listened to, in a form which has no other way to be sent.
func findSendButton(form *dom.Node) {
	send := form.Find(func(n *dom.Node) bool {
		return n.Is("button", "input") && n.Attr("type") == "button" && !hasParts(n) && sendLabel.MatchString(n.Words()+n.Attr("value"))
	})
	if send != nil && form.Find(isSubmit) == nil {
		send.Set("type", "submit")
	}
}

// enableSending frees a Send button that a script enabled once the form was filled in. The consent box before it becomes required instead.
func enableSending(form *dom.Node) {
	var consent *dom.Node
	for n := range form.All() {
		sends := isSubmit(n)
		switch {
		case n.Attr("type") == "checkbox" && !n.Has("checked"):
			consent = n
		case n.Is("input", "textarea", "select") && !sends:
			consent = nil
		case sends && n.Has("disabled"):
			n.Remove("disabled", "aria-disabled")
			if consent != nil {
				consent.Set("required", "")
			}
		}
	}
}

var requiredMark = regexp.MustCompile(`(?i)^[\s(（\[【※]*(必須|required|[*＊])[\s)）\]】]*$|[(（\[【※](必須|required)[)）\]】]?\s*$|\s[*＊]\s*$`)

func isField(n *dom.Node) bool {
	return n.Is("input", "textarea", "select") && !slices.Contains([]string{"hidden", "submit", "button", "reset", "image"}, n.Attr("type"))
}

// labelsOf lists the label, th and dt elements that stand around or before a field. Of several fields in a row,
// such as an address and its building, only the first has them.
func labelsOf(field *dom.Node) (labels []*dom.Node) {
	for around := field; !around.Is("form") && around.Find(isField) == field; around = around.Parent {
		label, siblings := around, around.Parent.Elements()
		if at := slices.Index(siblings, around); at > 0 && !around.Is("label") {
			label = siblings[at-1]
		}
		if label.Is("label", "th", "dt") && (label == around || label.Find(isField) == nil) {
			labels = append(labels, label)
		}
	}
	return labels
}

func isRequiredMark(n *dom.Node) bool {
	text := n.Text
	if n.Seen != nil { // a placeholder has other words
		text = n.Seen.Text
	}
	return n.IsText() && requiredMark.MatchString(text)
}

// isShown is true for a field that a browser showed, or that is on a page which none rendered.
func isShown(field *dom.Node) bool { return field.Seen == nil || field.Seen.Box() != nil }

// isRequiredConsent reports whether a field is a checkbox on its own, with 必須 beside it.
func isRequiredConsent(form, field *dom.Node) bool {
	isAnother := func(n *dom.Node) bool {
		return n != field && isField(n) && (field.Parent.Holds(n) || n.Attr("name") == field.Attr("name"))
	}
	return field.Attr("type") == "checkbox" && isShown(field) && field.Parent.Find(isRequiredMark) != nil && form.Find(isAnother) == nil
}

// isMarkedRequired reports whether a field's label or row says 必須, "required" or "*".
func isMarkedRequired(field *dom.Node) bool {
	return isShown(field) && field.Attr("type") != "file" && slices.ContainsFunc(labelsOf(field), func(label *dom.Node) bool { return label.Find(isRequiredMark) != nil })
}

// nameField gives a field the words of its row's head, where no label is tied to it.
func nameField(field *dom.Node) {
	labels := labelsOf(field)
	isTied := func(n *dom.Node) bool {
		return n.Is("label") && (n.Holds(field) || (n.Attr("for") != "" && n.Attr("for") == field.Attr("id")))
	}
	isNamed := field.Has("aria-label") || field.Has("aria-labelledby") || slices.ContainsFunc(labels, func(head *dom.Node) bool { return head.Find(isTied) != nil })
	if len(labels) == 0 || isNamed || field.Attr("type") == "radio" || field.Attr("type") == "checkbox" {
		return
	}
	if first := labels[0].Find(func(n *dom.Node) bool { return strings.TrimSpace(n.Text) != "" && !requiredMark.MatchString(n.Text) }); first != nil {
		field.Set("aria-label", strings.TrimSpace(first.Text))
	}
	if labels[0].Attr("for") == "" {
		labels[0].Remove("for")
	}
}

// markDisabledLinks says in an attribute what the site said only in a class, which the project does not keep.
func (m *marker) markDisabledLinks() {
	for n := range m.Body().All() {
		if n.Is("a") && slices.Contains(n.Classes, "disabled") && !hasParts(n) {
			n.Set("aria-disabled", "true")
		}
	}
}
