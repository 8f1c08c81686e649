package plan

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// SentFrom is the field in which a form sends the path of its page.
const SentFrom = "sent_from"

// FormField is one name that a form sends.
type FormField struct {
	Name, Label                 string
	Required, IsEmail, IsChoice bool
	MaxLength                   int
}

// Inbox returns the resource that keeps what a form sends. Anyone may write to it, and only an owner reads it.
// Forms with the same fields share one. It has the first of the names that is free.
func (p *Plan) Inbox(names []string, fields []FormField) *Resource {
	draft := &Resource{}
	for _, field := range fields {
		c := &Column{Key: field.Name, Label: field.Label, Shape: &blueprint.Shape{Type: blueprint.TypeString}, Required: field.Required}
		c.IsChoice, c.MaxLength = field.IsChoice, field.MaxLength
		if field.IsEmail {
			c.Shape.Type, c.Nullable = blueprint.TypeEmail, !field.Required
		}
		draft.Columns = append(draft.Columns, c)
	}
	for _, r := range p.Resources {
		if r.Entity == nil && slices.EqualFunc(r.Inputs(), draft.Columns, func(a, b *Column) bool { return a.Key == b.Key && a.Required == b.Required && a.Is(b.Shape.Type) }) {
			return r
		}
	}
	free := slices.IndexFunc(names, func(name string) bool {
		return !slices.ContainsFunc(p.Resources, func(r *Resource) bool { return r.One == name })
	})
	r := p.newResource(names[max(free, 0)], false)
	r.Newest = &Column{Key: "received_at", Shape: &blueprint.Shape{Type: blueprint.TypeDateTime}, Stamp: Created}
	r.Columns = slices.Concat(draft.Columns, []*Column{r.Newest})
	r.findRoles()
	p.complete(r)
	p.Resources = append(p.Resources, r)
	return r
}

// OneNeeded lists the typed fields of a form that requires none of them. A message must have one.
func (r *Resource) OneNeeded() []*Column {
	typed := slices.DeleteFunc(r.Inputs(), func(c *Column) bool { return c.IsChoice })
	if r.Entity != nil || slices.ContainsFunc(typed, func(c *Column) bool { return c.Required }) {
		return nil
	}
	return typed
}

// IsFreeKey reports whether a form's field can keep its name as a column beside those named so far.
func IsFreeKey(name string, taken []string) bool {
	r := &Resource{}
	for _, key := range append([]string{"id", "received_at", SentFrom}, taken...) {
		r.Columns = append(r.Columns, &Column{Key: key})
	}
	return isUsableKey(name) && r.Column(name) == nil
}
