package plugin_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
	"github.com/extract-system-blueprint/esb/internal/plugin/verdict"
)

const (
	namespace = "extract-system-blueprint:"
	outDir    = "blueprints/demo"
)

// actor plays every role from the prompt that the client sends it: it runs the
// prompt's commands and hands in its examples, with the placeholders filled.
type actor struct {
	t   *testing.T
	sh  *harness.Shell
	url string
	// results are by role.
	results map[string][]result
}

func (a *actor) fill(text string) string {
	pairs := []string{"'OUT", "'" + outDir, "URL", a.url, "MODE", "single", "LANG", "en"}
	if b, err := harness.ReadBlueprint(a.sh.Path(outDir, blueprint.File)); err == nil {
		facts := slices.DeleteFunc(b.Records, func(r blueprint.Record) bool { return r.Kind != blueprint.Fact })
		pairs = append(pairs, "OTHER_FACT_ID", facts[1].ID, "FACT_ID", facts[0].ID, "RECORD_ID", facts[0].ID, "SCREEN_ID", b.Screens[0].ID, "DRAFT_HASH", b.DraftHash)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (a *actor) commands(prompt string) (calls []use) {
	for _, block := range fenced("sh", prompt) {
		calls = append(calls, runs("set -e\n"+a.fill(block)))
	}
	return calls
}

func (a *actor) handIn(prompt string, file ...string) use {
	return use{"Write", map[string]any{"file_path": a.sh.Path(outDir, filepath.Join(file...)), "content": a.fill(fenced("json", prompt)[0])}}
}

func (a *actor) role(c conversation) (name string, calls []use) {
	if _, prompt, ok := strings.Cut(c.text, "# Extract a blueprint"); ok {
		return "extract", a.extract(prompt)
	}
	if _, prompt, ok := strings.Cut(c.text, "# Evaluate a blueprint"); ok {
		return "evaluate", a.commands(prompt)
	}
	if _, prompt, ok := strings.Cut(c.text, "# Apply a blueprint"); ok {
		return "apply", slices.Insert(a.commands(prompt), 1, a.handIn(prompt, "recommendations.json"))
	}
	if file := captures("Write `OUT/analysis/(.*?).json`", c.text); file != nil {
		if slices.Sort(c.tools); !slices.Equal(c.tools, []string{"Bash", "Read", "Write"}) {
			a.t.Errorf("%s has the tools %v", file[0], c.tools)
		}
		if !strings.Contains(c.text, "# Rules for analysing a blueprint") {
			a.t.Errorf("%s was not given the agents' common rules", file[0])
		}
		return file[0], append(a.commands(c.text), a.handIn(c.text, "analysis", file[0]+".json"))
	}
	return "unknown", nil
}

func (a *actor) extract(prompt string) []use {
	const merge, check, record = 2, 3, 4 // the places of those blocks in the skill
	blocks := a.commands(prompt)
	calls := slices.Clone(blocks[:merge])
	for i, name := range agents {
		calls = append(calls, use{"Agent", map[string]any{"subagent_type": namespace + name, "description": name, "prompt": outDir, "run_in_background": false}})
		if i == 0 || i >= 3 {
			calls = append(calls, blocks[merge])
		}
	}
	evaluate := use{"Skill", map[string]any{"skill": namespace + "assign-blueprint-fidelity-evaluator", "args": outDir}}
	return append(append(calls, blocks[check], evaluate), blocks[record:]...)
}

func (a *actor) next(c conversation) *use {
	name, calls := a.role(c)
	a.results[name] = c.results
	if len(c.results) == len(calls) || slices.ContainsFunc(c.results, func(r result) bool { return r.failed }) {
		return nil
	}
	return &calls[len(c.results)]
}

func TestTheSkillsTakeTheDemoAppToAPass(t *testing.T) {
	if !offline(t) {
		return
	}
	root := stage(t, "pre-fetch-guard", "authz-classify", "extract-blueprint", "doc-emit", "mermaid-validate", "validate-anchor", "blueprint-verdict")
	site, sh := harness.Serve(t, demo.Handler()), harness.NewShell(t)
	a, c := &actor{t, sh, site.URL + "/", map[string][]result{}}, newClient(t, sh.Dir)
	c.env = append(c.env, "ESB_BROWSER_BIN="+harness.Chromium(t))
	c.play("/"+namespace+"run-extract-blueprint "+a.url, a.next, "--plugin-dir", root)
	c.play("/"+namespace+"run-blueprint-apply "+outDir, a.next, "--plugin-dir", root)

	for _, role := range append([]string{"extract", "evaluate", "apply"}, agents...) {
		results := a.results[role]
		if len(results) == 0 {
			t.Errorf("%s did nothing", role)
		}
		for i, r := range results {
			// Nobody is there to confirm the end of the run.
			if asked := strings.Contains(r.text, "Only you can decide this. --end-run"); r.failed != asked || asked != (role == "extract" && i == len(results)-1) {
				t.Errorf("%s, call %d: %+v", role, i, r)
			}
		}
	}
	b, err := harness.ReadBlueprint(sh.Path(outDir, blueprint.File))
	must(t, err)
	if len(b.AnalysisFiles) != len(agents) || len(b.Screens[0].Views) == 0 {
		t.Errorf("merged %v, rendered %v", b.AnalysisFiles, b.Screens[0].Views)
	}
	data, err := os.ReadFile(sh.Path(".esb-verdict", b.DraftHash+".json"))
	must(t, err)
	var receipt verdict.Receipt
	if must(t, json.Unmarshal(data, &receipt)); receipt.Verdict != verdict.Pass || !receipt.IndependentReview {
		t.Errorf("receipt: %s", data)
	}
	logged := strings.Count(read(t, sh.Path(outDir, "request-ledger.jsonl"))+read(t, sh.Path(".esb-authz", "request-ledger.jsonl")), `"event":"request"`)
	if hits := site.Hits(); len(hits) != logged || site.Peak() != 1 {
		t.Errorf("the site saw %d requests, %d at once; the ledgers hold %d", len(hits), site.Peak(), logged)
	}
}
