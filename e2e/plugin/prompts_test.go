package plugin_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/plugin/anchor"
	"github.com/extract-system-blueprint/esb/internal/plugin/verdict"
	"github.com/extract-system-blueprint/esb/schemas"
)

// agents are in the order in which they work.
var agents = []string{
	"frontend-surface-analyzer", "backend-inference-analyzer", "uiux-rationale-analyzer", "content-intent-analyzer", "architecture-essence-synthesizer",
}

// prompts are those of the blueprint, by path. The sister tools' skills have tests of their own.
func prompts(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, name := range agents {
		texts["agents/"+name] = read(t, harness.Root(), "agents", name+".md")
	}
	for _, name := range []string{"run-extract-blueprint", "assign-blueprint-fidelity-evaluator", "run-blueprint-apply", "run-blueprint-build"} {
		texts["skills/"+name] = read(t, harness.Root(), "skills", name, "SKILL.md")
	}
	return texts
}

func captures(pattern, text string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

func fenced(language, text string) []string { return captures("(?s)```"+language+"\n(.*?)```", text) }

func TestThePromptsJSONExamplesAreValid(t *testing.T) {
	t.Parallel()
	for path, text := range prompts(t) {
		examples := append(fenced("json", text), captures(`(?s)<<'JSON'\n(.*?)\nJSON\n`, text)...)
		if len(examples) == 0 && path != "skills/run-blueprint-build" {
			t.Errorf("%s has no example", path)
		}
		for _, example := range examples {
			var err error
			switch data := []byte(strings.ReplaceAll(example, "DRAFT_HASH", strings.Repeat("0", 64))); {
			case strings.HasPrefix(path, "agents/"):
				err = schemas.Validate("analysis", data)
			case strings.Contains(example, `"findings"`):
				_, err = verdict.ParseReview(data)
			case strings.Contains(example, `"recommendations"`):
				err = schemas.Validate("apply-recommendations", data)
			default:
				_, err = anchor.ParseRound(data)
			}
			if err != nil {
				t.Errorf("%s: %v\n%s", path, err, example)
			}
		}
	}
}

func TestThePromptsNameOnlyFlagsThatExist(t *testing.T) {
	t.Parallel()
	const flag = `(--[a-z][a-z-]*)`
	sh, flags := harness.NewShell(t), map[string][]string{}
	for path, text := range prompts(t) {
		var all []string
		for _, line := range captures(`\$\{CLAUDE_PLUGIN_ROOT\}/scripts/(.*)`, text) {
			binary, args, _ := strings.Cut(line, `"`)
			if flags[binary] == nil {
				flags[binary] = captures(`(?m)^\s+`+flag, sh.Must(binary, "--help").Stdout)
			}
			all = append(all, flags[binary]...)
			for _, name := range captures(flag, args) {
				if !slices.Contains(flags[binary], name) {
					t.Errorf("%s gives %s the flag %s, which it lacks", path, binary, name)
				}
			}
		}
		prose := regexp.MustCompile("(?s)```sh.*?```").ReplaceAllString(text, "") // commands may also run other programs
		for _, name := range captures(flag, prose) {
			// The apply skill only mentions how a run ends.
			if !slices.Contains(all, name) && name != "--end-run" {
				t.Errorf("%s names %s, which none of its commands has", path, name)
			}
		}
	}
}

func TestNoPromptNamesThePluginsFolderWithoutBraces(t *testing.T) {
	t.Parallel()
	skills, _ := filepath.Glob(filepath.Join(harness.Root(), "skills", "*", "*.md"))
	others, _ := filepath.Glob(filepath.Join(harness.Root(), "agents", "*.md"))
	for _, path := range append(skills, others...) {
		if strings.Contains(read(t, path), "$CLAUDE_PLUGIN_ROOT") {
			t.Errorf("%s: the client substitutes only ${CLAUDE_PLUGIN_ROOT}", path)
		}
	}
}
