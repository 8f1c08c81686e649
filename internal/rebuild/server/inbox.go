package server

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// refuseBlank turns away an empty message, where no required field does.
func (f routeFile) refuseBlank() []tsx.Expr {
	var keys tsx.Array
	for _, c := range f.OneNeeded() {
		keys = append(keys, tsx.String(c.Key))
	}
	if keys == nil {
		return nil
	}
	return []tsx.Expr{call(above("refuseBlank", "inbox"), tsx.Code("input"), f.constant(keys, "typed fields"))}
}

// notify mails a message to the owner, with the visitor's address to reply to.
func (f routeFile) notify() tsx.Expr {
	args := []tsx.Expr{tsx.String("New " + f.One), tsx.Code("input")}
	if i := slices.IndexFunc(f.Columns, func(c *plan.Column) bool { return c.Is(blueprint.TypeEmail) }); i >= 0 {
		args = append(args, tsx.Member("input", f.Columns[i].Key))
	}
	return call(above("notify", "inbox"), args...)
}
