package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

const sampleFolder = "tests/support/files/"

// script writes the statements of one test or function.
type script struct {
	*source
	m *appmap.Map
	// files are the project's, to which it adds the samples that it uploads.
	files map[string][]byte
	// made are the records that it has variables for, and used those that it has named.
	made []*maker
	used map[*maker]bool
	// stamp is the run's stamp that its variable "stamp" stands for.
	stamp string
	// logsIn says that what it types is the user's name and password.
	logsIn bool
	// routes says that pages are opened through the app's router.
	routes bool
}

func (w *writer) script(file *source) *script {
	return &script{source: file, m: w.m, files: w.Files, used: map[*maker]bool{}, routes: w.m.Context.Authentication.InMemory}
}

// make creates records and then writes body. Only a record that is named later gets a variable.
func (s *script) make(records []*maker, body func(*script)) {
	s.made = records
	statements := s.aside(func() { body(s) })
	for _, k := range records {
		for _, other := range k.needs {
			s.used[other] = true
		}
	}
	for _, k := range records {
		arguments := []string{"page"}
		for _, other := range k.needs {
			arguments = append(arguments, other.variable)
		}
		call := fmt.Sprintf("await %s(%s);", s.useFrom("records", k.function()), strings.Join(arguments, ", "))
		if s.used[k] {
			call = "const " + k.variable + " = " + call
		}
		s.line("%s", call)
	}
	s.text.WriteString(statements)
}

var typedStamp = regexp.MustCompile(`recon\D*(\d{` + strconv.Itoa(appmap.StampLength) + `})`)

// declare makes up the values that steps type and that no variable holds yet.
func (s *script) declare(steps []appmap.Step) {
	for _, step := range steps {
		m := typedStamp.FindStringSubmatch(step.Value)
		enters := step.Action == appmap.Fill || step.Action == appmap.Upload
		if m != nil && enters && s.stamp == "" && !slices.ContainsFunc(s.made, func(k *maker) bool { return k.flow.Stamp == m[1] }) {
			s.stamp = m[1]
			s.line("const stamp = %s();", s.use("newStamp"))
		}
	}
	if slices.ContainsFunc(steps, func(step appmap.Step) bool { return step.Password }) {
		s.line("const password = %s();", s.use("newPassword"))
	}
}

// stages writes each stage as a step of the test's report.
func (s *script) stages(steps []appmap.Step) {
	for len(steps) > 0 {
		end := slices.IndexFunc(append(slices.Clip(steps), appmap.Step{}), func(step appmap.Step) bool { return step.Stage != steps[0].Stage })
		s.line("")
		s.block(fmt.Sprintf("await test.step(%s, async () => {", appmap.Literal(stageVerbs[steps[0].Stage]+" it")), "});", func() {
			s.declare(steps[:end])
			s.steps(steps[:end])
		})
		steps = steps[end:]
	}
}

func (s *script) steps(steps []appmap.Step) {
	for i, step := range steps {
		if i > 0 && step.Action == appmap.Open {
			s.line("")
		}
		proofs, action := step.Proof, s.action(step)
		if len(proofs) > 0 && proofs[0].Kind == appmap.Answered {
			s.block(fmt.Sprintf("await %s(page, %s, () =>", s.use("expectRequest"), appmap.Literal(proofs[0].Value)), ");", func() { s.line("%s,", action) })
		} else {
			s.line("await %s;", action)
		}
		// An action waits for its own element, and fails on a page that lacks it.
		if i+1 < len(steps) && steps[i+1].Action != appmap.Open {
			proofs = slices.DeleteFunc(slices.Clone(proofs), func(p appmap.Proof) bool {
				return p.Locator == steps[i+1].Locator || (p.Kind == appmap.AtURL && step.Action == appmap.Open)
			})
		}
		s.proofs(proofs)
	}
}

func (s *script) action(step appmap.Step) string {
	if step.Action == appmap.Open {
		if s.routes {
			return fmt.Sprintf("%s(page, %s)", s.use("route"), s.address(step.Value))
		}
		if strings.Contains(step.Value, "#") {
			return fmt.Sprintf("%s(page, %s)", s.use("loadAfresh"), s.address(step.Value))
		}
		return "page.goto(" + s.address(step.Value) + ")"
	}
	element, force := s.element(step.Target), ""
	if step.OutOfReach {
		force = ", { force: true }"
	}
	switch step.Action {
	case appmap.Fill:
		return element + ".fill(" + s.value(step) + force + ")"
	case appmap.Select:
		return element + ".selectOption({ label: " + s.literal(step.Value) + " }" + force + ")"
	case appmap.Upload:
		sample := operate.SampleFor(step.Value)
		s.files[sampleFolder+"sample"+sample.Extension] = sample.Start
		return element + ".setInputFiles(" + s.use("sampleFile") + "(" + s.literal(step.Value) + "))"
	case appmap.Leave:
		return element + ".blur()"
	case appmap.Enter:
		return element + ".press('Enter')"
	case appmap.Submit:
		return element + ".evaluate((form: HTMLFormElement) => form.requestSubmit())"
	}
	if step.OutOfReach {
		return element + ".dispatchEvent('click')"
	}
	return element + "." + string(step.Action) + "()"
}

func (s *script) proofs(proofs []appmap.Proof) {
	expect := func(subject, matcher string) { s.line("await %s(%s).%s;", s.use("expect"), subject, matcher) }
	for _, p := range proofs {
		switch p.Kind {
		case appmap.AtURL:
			expect("page", "toHaveURL("+s.use("at")+"("+appmap.Literal(p.Value)+"))")
		case appmap.Titled:
			expect("page", "toHaveTitle("+s.literal(p.Value)+")")
		case appmap.TitleHas:
			s.line("await %s(page, %s);", s.use("expectInTitle"), s.literal(p.Value))
		case appmap.Visible:
			expect(s.element(p.Target), "toBeVisible()")
		case appmap.Gone:
			expect(s.element(p.Target), "toBeHidden()")
		case appmap.Says:
			s.line("await %s(page, %s);", s.use("expectText"), s.literal(p.Value))
		case appmap.Holds:
			if p.Parsed != nil { // Playwright's own actions see to the step's field
				expect(s.element(p.Target), "toHaveValue("+s.literal(p.Value)+")")
			}
		case appmap.Answered: // it is written around its action
		}
	}
}

func (s *script) element(t appmap.Target) string { return "page." + t.Parsed.Code(s.literal) }

// soon is the furthest that a date may lie ahead and still be taken as relative to the run.
const soon = 14

func (s *script) value(step appmap.Step) string {
	switch {
	case step.Password:
		return "password"
	case s.logsIn:
		return "username"
	}
	for days := range soon + 1 {
		if hour, ok := strings.CutPrefix(step.Value, s.m.GeneratedAt.AddDate(0, 0, days).Format(time.DateOnly)); ok {
			day := fmt.Sprintf("%s(%d)", s.use("daysFromNow"), days)
			if hour == "" {
				return day
			}
			return day + " + " + appmap.Literal(hour)
		}
	}
	return s.literal(step.Value)
}

// address writes an address below a record as that record's path and the rest.
func (s *script) address(path string) string {
	owner := s.m.Workflow.Owner(path)
	for _, k := range s.made {
		if k.flow == owner {
			s.used[k] = true
			if path == owner.Root {
				return k.variable + ".path"
			}
			return "`${" + k.variable + ".path}" + s.interpolated(path[len(owner.Root):]) + "`"
		}
	}
	return s.literal(path)
}

var wholeExpression = regexp.MustCompile(`^\$\{([\w.]+)\}$`)

// literal writes a text, with the variables of this test in place of the run's stamps.
func (s *script) literal(text string) string {
	switch inner := s.interpolated(text); {
	case inner == appmap.Escape(text, "`$"):
		return appmap.Literal(text)
	case wholeExpression.MatchString(inner):
		return wholeExpression.FindStringSubmatch(inner)[1]
	default:
		return "`" + inner + "`"
	}
}

// tail writes a text that holds only the end of a stamp, or returns "". variable has the test's stamp.
func (s *script) tail(text, stamp, variable string) string {
	t, found := appmap.FindTail(text, stamp)
	if !found {
		return ""
	}
	end := fmt.Sprintf("%s.slice(-%d)", variable, t.Length)
	if t.Spelling != appmap.Digits {
		end = s.use("inLetters") + "(" + end + ")"
	}
	if t.Spelling == appmap.UpperCase {
		end += ".toUpperCase()"
	}
	return appmap.Escape(t.Before, "`$") + "${" + end + "}" + appmap.Escape(t.After, "`$")
}

func (s *script) interpolated(text string) string {
	if written := s.tail(text, s.stamp, "stamp"); written != "" {
		return written
	}
	for _, k := range s.made {
		if written := s.tail(text, k.flow.Stamp, k.variable+".stamp"); written != "" {
			s.used[k] = true
			return written
		}
	}
	text = appmap.Escape(text, "`$")
	if s.stamp != "" {
		text = strings.ReplaceAll(text, s.stamp, "${stamp}")
	}
	for _, k := range s.made {
		if k.flow.Stamp != "" && strings.Contains(text, k.flow.Stamp) {
			s.used[k] = true
			text = strings.ReplaceAll(text, k.flow.Stamp, "${"+k.variable+".stamp}")
		}
	}
	return text
}
