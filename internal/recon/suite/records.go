package suite

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// maker is the function that creates one workflow's record, for its own test and for those that need one.
type maker struct {
	flow *appmap.Workflow
	// variable is what tests call the record.
	variable string
	needs    []*maker
	// steps are the function's. closing is what its own test asserts next, and rest what that goes on to do.
	steps, rest []appmap.Step
	closing     []appmap.Proof
	// pathPattern finds the record's address after the last step; it is "" if that does not lead there.
	pathPattern string
}

func (k *maker) function() string {
	return "create" + strings.ToUpper(k.variable[:1]) + k.variable[1:]
}

// fails reports whether the replay failed within the function's steps.
func (k *maker) fails() bool {
	replay := k.flow.Replay
	return replay != nil && replay.Status == appmap.Failed && replay.Step <= len(k.steps)
}

// startsOnSibling reports whether the record is made on another record's page, whose address fits the same pattern.
func (k *maker) startsOnSibling() bool {
	return k.pathPattern != "" && slices.ContainsFunc(k.steps[:len(k.steps)-1], func(s appmap.Step) bool {
		return appmap.PathOf(s.Landing, k.pathPattern) != ""
	})
}

func (w *writer) makerOf(flow *appmap.Workflow) *maker {
	if i := slices.IndexFunc(w.makers, func(k *maker) bool { return k.flow == flow }); i >= 0 {
		return w.makers[i]
	}
	return nil
}

// needs returns the makers of the records that steps use, and own, each after those that it needs in turn.
// ok is false if a test cannot make one of them, or would have to type a secret.
func (w *writer) needs(steps []appmap.Step, own *maker) (needed []*maker, ok bool) {
	wanted := map[*maker]bool{}
	var want func(k *maker)
	want = func(k *maker) {
		wanted[k] = true
		for _, other := range k.needs {
			want(other)
		}
	}
	if own != nil {
		want(own)
	}
	direct, ok := w.directNeeds(steps)
	for _, k := range direct {
		want(k)
	}
	return slices.DeleteFunc(slices.Clone(w.makers), func(k *maker) bool { return !wanted[k] }), ok
}

func (w *writer) directNeeds(steps []appmap.Step) (needed []*maker, ok bool) {
	for _, flow := range w.m.Workflow.Needs(steps) {
		k := w.makerOf(flow)
		if k == nil {
			return nil, false
		}
		needed = append(needed, k)
	}
	return needed, !slices.ContainsFunc(steps, func(s appmap.Step) bool {
		owner := w.m.Workflow.Owner(s.Value)
		unplaced := s.Action == appmap.Open && owner != nil && (w.makerOf(owner) == nil || w.makerOf(owner).pathPattern == "")
		return unplaced || strings.Contains(s.Value+s.Locator, secret.Mask)
	})
}

// newMaker ends the function where the record's address is known, or else with its creation.
func newMaker(flow *appmap.Workflow) *maker {
	k, all := &maker{flow: flow}, flow.Procedure
	end := slices.IndexFunc(all, func(s appmap.Step) bool { return s.Stage != "Edit" && appmap.Under(s.Landing, flow.Root) }) + 1
	if end > 0 && slices.ContainsFunc(all[end-1].Proof, func(p appmap.Proof) bool { return p.Kind == appmap.AtURL }) {
		k.pathPattern = flow.RootPattern
	}
	if k.pathPattern == "" {
		if end = slices.IndexFunc(all, func(s appmap.Step) bool { return s.Stage != "Create" }); end < 0 {
			end = len(all)
		}
	}
	k.steps, k.rest = slices.Clone(all[:end]), all[end:]
	// What the page shows is the test's to assert, unless the function has nothing else to wait for.
	last := &k.steps[end-1]
	arrival := func(p appmap.Proof) bool { return p.Kind == appmap.Answered || p.Kind == appmap.AtURL }
	if slices.ContainsFunc(last.Proof, arrival) {
		k.closing = slices.DeleteFunc(slices.Clone(last.Proof), arrival)
		last.Proof = slices.DeleteFunc(slices.Clone(last.Proof), func(p appmap.Proof) bool { return !arrival(p) })
	}
	return k
}

var (
	nameParts = regexp.MustCompile(`[A-Za-z][A-Za-z\d]*`)
	// taken are the words that TypeScript or the tests use.
	taken = strings.Fields(`arguments at await break case catch class const continue debugger default delete do else enum eval expect export extends false finally for from
		function if implements import in instanceof interface let new null package page password private process protected public return route setup stamp static
		super switch test this throw true try typeof undefined username var void while with yield`)
)

// variableFor returns a name for a record that no other has.
func (w *writer) variableFor(resource string) string {
	name := ""
	for i, part := range nameParts.FindAllString(resource, 3) {
		if part = strings.ToLower(part); i > 0 {
			part = strings.ToUpper(part[:1]) + part[1:]
		}
		name += part
	}
	if name = cmp.Or(name, "record"); slices.Contains(taken, name) || modules[name] != "" || strings.HasPrefix(name, "create") {
		name = "my" + strings.ToUpper(name[:1]) + name[1:]
	}
	unique := name
	for n := 2; slices.ContainsFunc(w.makers, func(k *maker) bool { return k.variable == unique }); n++ {
		unique = name + strconv.Itoa(n)
	}
	return unique
}

func (w *writer) records() {
	file := newSource("./")
	file.line("/** What a test has created. Its `stamp` stands in what was typed. */")
	file.block("export interface Created {", "}\n", func() { file.line("stamp: string;") })
	file.line("/** One that has pages of its own, whose addresses start with `path`. */")
	file.block("export interface Placed extends Created {", "}\n", func() { file.line("path: string;") })
	for i := range w.m.Workflow.Workflows {
		flow := &w.m.Workflow.Workflows[i]
		if flow.Resource == "" || len(flow.Procedure) == 0 {
			continue
		}
		k, ok := newMaker(flow), false
		if k.needs, ok = w.directNeeds(k.steps); ok {
			k.variable = w.variableFor(flow.Resource)
			w.makers = append(w.makers, k)
			w.record(file, k)
		}
	}
	if len(w.makers) > 0 {
		w.Files["tests/support/records.ts"] = file.bytes()
	}
}

func (k *maker) kind() string {
	if k.pathPattern == "" {
		return "Created"
	}
	return "Placed"
}

func (w *writer) record(file *source, k *maker) {
	parameters := []string{"page: " + file.use("Page")}
	for _, other := range k.needs {
		parameters = append(parameters, other.variable+": "+other.kind())
	}
	file.block(fmt.Sprintf("export async function %s(%s): Promise<%s> {", k.function(), strings.Join(parameters, ", "), k.kind()), "}\n", func() {
		s := w.script(file)
		s.made, s.stamp = k.needs, k.flow.Stamp
		file.line("const stamp = %s();", file.use("newStamp"))
		s.declare(k.steps)
		if last := len(k.steps) - 1; k.startsOnSibling() {
			s.steps(k.steps[:last])
			file.line("const from = page.url();")
			s.steps(k.steps[last:])
			file.line("await %s(page).not.toHaveURL(from);", file.use("expect"))
		} else {
			s.steps(k.steps)
		}
		if k.pathPattern == "" {
			file.line("return { stamp };")
		} else {
			file.line("return { stamp, path: %s(page, %s) };", file.use("pathOf"), appmap.Literal(k.pathPattern))
		}
	})
}
