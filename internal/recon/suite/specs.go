package suite

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// writer writes the files that depend on the map.
type writer struct {
	Project
	m        *appmap.Map
	settings settings
	// makers are the records that a test can make, in the order in which the run did.
	makers []*maker
}

func newWriter(m *appmap.Map, s settings) *writer {
	return &writer{Project: Project{Files: map[string][]byte{}}, m: m, settings: s}
}

func (w *writer) spec() *source {
	file := newSource("./support/")
	file.use("test")
	if w.settings.LogsIn && !w.settings.Saves {
		file.line("// The app keeps its session where Playwright cannot save it.")
		file.line("test.beforeEach(({ page }) => %s(page));\n", file.use("logIn"))
	}
	return file
}

// test writes one test, which first makes the records that steps need.
// flow is nil for the test of a page.
func (w *writer) test(file *source, id, title string, flow *appmap.Workflow, steps []appmap.Step, body func(*script)) {
	needed, ok := w.needs(steps, w.makerOf(flow))
	if !ok {
		w.Untested = append(w.Untested, id)
		return
	}
	w.Tests++
	file.block(fmt.Sprintf("test(%s, async ({ page }) => {", appmap.Literal(id+" "+title)), "});\n", func() {
		w.mark(file, id, flow, needed)
		w.script(file).make(needed, body)
	})
}

// mark says in a test if it is not known to work: its replay failed or did not run, or a record that it needs could not be made twice.
func (w *writer) mark(file *source, id string, flow *appmap.Workflow, needed []*maker) {
	var own appmap.Replay
	if flow != nil && flow.Replay != nil {
		own = *flow.Replay
	}
	failure := ""
	if i := slices.IndexFunc(needed, (*maker).fails); own.Status == appmap.Failed {
		failure = own.Sentence()
	} else if i >= 0 {
		failure = "It needs the record of " + needed[i].flow.ID + ". " + needed[i].flow.Replay.Sentence()
	}
	switch {
	case failure != "":
		w.Failing = append(w.Failing, id)
		file.line("test.fixme(true, %s);", appmap.Literal(failure))
	case own.Status == appmap.NotRun:
		w.Unreplayed = append(w.Unreplayed, id)
		file.line("// %s", own.Sentence())
	}
}

func (w *writer) pages() {
	file := w.spec()
	for _, p := range w.m.Pages {
		if len(p.Way) == 0 {
			w.Untested = append(w.Untested, p.ID)
			continue
		}
		w.test(file, p.ID, "shows "+w.describe(p), nil, p.Way, func(s *script) {
			s.declare(p.Way)
			s.steps(p.Way)
		})
	}
	w.Files["tests/pages.spec.ts"] = file.bytes()
}

// describe names a page by its address, with * for what differs from one run to the next.
func (w *writer) describe(p appmap.Page) string {
	last := p.Way[len(p.Way)-1]
	if last.Action == appmap.Open && w.m.Workflow.Needs(p.Way) == nil {
		return p.Path
	}
	return last.Proof[slices.IndexFunc(last.Proof, func(p appmap.Proof) bool { return p.Kind == appmap.AtURL })].Value
}

func (w *writer) workflows() {
	file, before := w.spec(), w.Tests
	for i := range w.m.Workflow.Workflows {
		flow := &w.m.Workflow.Workflows[i]
		switch own := w.makerOf(flow); {
		case own != nil:
			w.test(file, flow.ID, title(flow), flow, own.rest, func(s *script) {
				s.proofs(own.closing)
				s.stages(own.rest)
			})
		case flow.Resource == "" && len(flow.Procedure) > 0:
			w.test(file, flow.ID, lowerFirst(flow.Name), flow, flow.Procedure, func(s *script) { s.steps(flow.Procedure) })
		default:
			w.Untested = append(w.Untested, flow.ID)
		}
	}
	if w.Tests > before {
		w.Files["tests/workflows.spec.ts"] = file.bytes()
	}
}

var stageVerbs = map[string]string{"List": "find", "View": "open", "Edit": "edit"}

// title reads as "create an issue, then open and edit it".
func title(flow *appmap.Workflow) string {
	var verbs []string
	for _, step := range flow.Procedure {
		if verb := stageVerbs[step.Stage]; verb != "" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	text := "create " + withArticle(lowerFirst(flow.Resource))
	switch last := len(verbs) - 1; last {
	case -1:
		return text
	case 0:
		return text + " and " + verbs[0] + " it"
	default:
		return text + ", then " + strings.Join(verbs[:last], ", ") + " and " + verbs[last] + " it"
	}
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeio") {
		return "an " + noun
	}
	return "a " + noun
}

func lowerFirst(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if second, _ := utf8.DecodeRuneInString(text[size:]); unicode.IsUpper(second) {
		return text // an acronym
	}
	return string(unicode.ToLower(first)) + text[size:]
}

func (w *writer) login(username string) {
	if !w.settings.LogsIn {
		return
	}
	setup := newSource("./support/")
	setup.use("test as setup")
	if !w.settings.ByPassword {
		setup.use("existsSync")
		setup.block("setup('has a saved session', () => {", "});", func() {
			setup.line("%s(existsSync(%s), `save a session as ${sessionFile}: see the README`).toBe(true);", setup.use("expect"), setup.use("sessionFile"))
		})
		w.Files["tests/login.setup.ts"] = setup.bytes()
		return
	}
	setup.block("setup('log in', async ({ page }) => {", "});", func() {
		setup.line("await %s(page);", setup.use("logIn"))
		if w.settings.Saves {
			setup.line("await page.context().storageState({ path: %s });", setup.use("sessionFile"))
		}
	})
	w.Files["tests/login.setup.ts"] = setup.bytes()

	file := newSource("./")
	file.block(fmt.Sprintf("export async function logIn(page: %s): Promise<void> {", file.use("Page")), "}", func() {
		file.line("const username = process.env.ESB_USERNAME || %s;", appmap.Literal(username))
		file.line("const password = process.env.ESB_PASSWORD;")
		file.line("if (!password) throw new Error(`Set ESB_PASSWORD to the password of ${username}.`);\n")
		s := w.script(file)
		s.logsIn, s.routes = true, false
		s.steps(w.m.Context.Authentication.Procedure)
	})
	w.Files["tests/support/login.ts"] = file.bytes()
}
