package server

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// testFile writes the tests of one resource's plain operations.
type testFile struct {
	*tsx.File
	*plan.Resource
	plan *plan.Plan
}

func testOf(p *plan.Plan, r *plan.Resource) []byte {
	f := testFile{&tsx.File{}, r, p}
	input, isValid := f.input()
	if isValid {
		f.Const("const input", nil, input)
		f.test("a record is created, read, changed and deleted", f.lifeCycle()...)
	}
	f.test("bad input is refused", f.send("asOwner", plan.Create, 422, tsx.Array{}))
	if f.OneNeeded() != nil {
		f.test("a blank message is refused", f.send("asVisitor", plan.Create, 422, tsx.Object{}))
	}
	var refusals []tsx.Expr
	for kind := plan.List; kind <= plan.Delete; kind++ {
		if op := r.Plain[kind]; op.Access != plan.Anyone {
			request := tsx.String(op.Method + " " + strings.Replace(op.Path, "{id}", "1", 1))
			refusals = append(refusals, await(above("asVisitor", "testing"), request, tsx.Number(401)))
		}
	}
	if refusals != nil {
		f.test("a visitor is turned away", refusals...)
	}
	return f.Bytes()
}

func (f testFile) test(name string, statements ...tsx.Expr) {
	f.Lines(call(tsx.Ref{Name: "test", From: "node:test"}, tsx.String(name), tsx.Lambda{Head: "async ()", Statements: statements}))
}

// input has made-up values for what is required. It is not valid where that is a record of a table with no made-up seeds.
func (f testFile) input() (input tsx.Object, isValid bool) {
	sample := f.MadeUp(0)
	for _, c := range f.Inputs() {
		if !c.Required && slices.Index(f.OneNeeded(), c) != 0 {
			continue
		}
		if c.Refers != nil {
			seeds := f.plan.Seeds(c.Refers)
			if len(seeds) == 0 || f.plan.HasPrivateSeeds() {
				return nil, false
			}
			sample[c.Key] = seeds[0][c.Refers.ID.Key]
		}
		input = append(input, tsx.Property{Key: c.Key, Value: tsx.Literal(sample[c.Key])})
	}
	return input, true
}

func (f testFile) send(as string, kind plan.Kind, status int, body ...tsx.Expr) tsx.Expr {
	op := f.Plain[kind]
	before, after, hasID := strings.Cut(op.Method+" "+op.Path, "{id}")
	var request tsx.Expr = tsx.String(before)
	if hasID {
		request = tsx.Template{tsx.String(before), tsx.Code("id"), tsx.String(after)}
	}
	return await(above(as, "testing"), append([]tsx.Expr{request, tsx.Number(status)}, body...)...)
}

func (f testFile) lifeCycle() []tsx.Expr {
	succeed := func(kind plan.Kind, body ...tsx.Expr) tsx.Expr {
		return f.send("asOwner", kind, f.Plain[kind].Status, body...)
	}
	statements := []tsx.Expr{
		succeed(plan.Create, tsx.Code("input")),
		tsx.Assign{Left: "const id", Value: await(above("newestId", "testing"), tsx.Sequence{above(client.NamesOf(f.Resource).Module, "schema"), tsx.Member("", f.ID.Key)})},
		succeed(plan.List),
		tsx.Gap,
	}
	isText := func(c *plan.Column) bool {
		return c.Is(blueprint.TypeString) && c.Shape.Enum == nil && c.MaxLength >= len("Changed")
	}
	if i := slices.IndexFunc(f.Searched(), isText); i >= 0 {
		key := f.Searched()[i].Key
		assert := tsx.Ref{Name: "assert", From: "node:assert/strict", Default: true, After: ".equal"}
		statements = append(statements,
			succeed(plan.Update, tsx.Object{{Key: key, Value: tsx.String("Changed")}}),
			tsx.Assign{Left: "const answer", Value: succeed(plan.Get)},
			call(assert, tsx.Member("answer", append(f.Plain[plan.Get].Answer.PathToRecords(), key)...), tsx.String("Changed")),
			tsx.Gap)
	}
	return append(statements, succeed(plan.Delete), f.send("asOwner", plan.Get, 404))
}
