package bench_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// workload is what the commands are given at one size.
type workload struct {
	name string
	// crawlMode and reconPages say how much of pydoc is visited, and page is the one for the single steps.
	crawlMode, reconPages, page string
	// formSite is one of the wild sites, with a contact form at formPage.
	formSite, formPage string
	// script is the file, from the top of the repository, that the guard reads as one command.
	script string
	// rounds is the length of the agent's log, which takes five at most.
	rounds int
}

var workloads = []workload{
	{"small", "single", "1", "", "dreamvision", "/contact/", ".ci/run", 1},
	{"large", "full_site", "100", "library/stdtypes.html", "stokefoiling", "/contact-us/", "e2e/sites/real-apps", 5},
}

// BenchmarkEachCommand runs each command once on a small real input, and once on a large one.
func BenchmarkEachCommand(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name+"/blueprint", w.blueprint)
		b.Run(w.name+"/steps", w.steps)
		b.Run(w.name+"/recon", w.recon)
		b.Run(w.name+"/form", w.form)
		b.Run(w.name+"/agent", w.agent)
	}
}

// clock reports the command's time under the label.
func clock(b *testing.B, label string, cmd *exec.Cmd) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(measure(b, cmd).wall.Seconds(), label+"-s")
}

func ownSite(args ...string) []string {
	return append(args, "--own-site", "--assets", "same-origin")
}

func (w workload) blueprint(b *testing.B) {
	_, url := harness.RealSite(b, "pydoc")
	sh := harness.NewShell(b)
	clock(b, "extract", sh.Command("extract-blueprint", ownSite(url, "--crawl-mode", w.crawlMode, "--out-dir", "out")...))
	clock(b, "scaffold", sh.Command("blueprint-scaffold", "out", "--content", "original", "--out-dir", "project"))
	clock(b, "compare", sh.Command("blueprint-compare", ownSite("out", url, "--same-words")...))
	clock(b, "emit", sh.Command("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out"))
	clock(b, "check-facts", sh.Command("doc-emit", "--out-dir", "out", "--check-facts"))
	clock(b, "mermaid", sh.Command("mermaid-validate", "--docs-dir", "out"))
	clock(b, "verdict", sh.Command("blueprint-verdict", "--out-dir", "out"))
}

func (w workload) steps(b *testing.B) {
	_, url := harness.RealSite(b, "pydoc")
	url += w.page
	sh := harness.NewShell(b)
	clock(b, "authz", sh.Command("authz-classify", ownSite("--url", url)...))
	clock(b, "fetch", sh.Command("fetch-snapshot", "--url", url, "--out-dir", "out"))
	clock(b, "render", sh.Command("browser-render", "--url", url, "--out-dir", "out", "--screenshot"))
}

func (w workload) recon(b *testing.B) {
	_, url := harness.RealSite(b, "pydoc")
	clock(b, "recon", harness.NewShell(b).Command("site-recon", ownSite(url, "--max-pages", w.reconPages)...))
}

func (w workload) form(b *testing.B) {
	origin, _ := harness.WildSite(b, w.formSite)
	url, files := origin+w.formPage, filepath.Join(harness.Root(), "e2e", "forms", "testdata")
	sh := harness.NewShell(b)
	var actions strings.Builder
	plan := sh.Command("form-actions", ownSite("plan", "--url", url,
		"--person", filepath.Join(files, "person.json"), "--message", filepath.Join(files, "message.txt"))...)
	plan.Stdout = &actions
	clock(b, "plan", plan)
	clock(b, "run", given(actions.String(), sh.Command("form-actions", ownSite("run", "--url", url, "--actions", "-")...)))
}

// agent times what the plugin calls between an agent's steps. The guard only reads the script.
func (w workload) agent(b *testing.B) {
	_, url := harness.RealSite(b, "pydoc")
	sh := harness.NewShell(b)
	sh.Must("authz-classify", ownSite("--url", url)...)
	script, err := os.ReadFile(filepath.Join(harness.Root(), w.script))
	if err != nil {
		b.Fatal(err)
	}
	call, err := json.Marshal(map[string]any{"tool_name": "Bash", "tool_input": map[string]string{"command": string(script)}})
	if err != nil {
		b.Fatal(err)
	}
	clock(b, "guard", given(string(call), sh.Command("pre-fetch-guard")))

	sh.Must("validate-anchor", "--start", "--goal", "A blueprint of pydoc")
	for i := range w.rounds {
		round := fmt.Sprintf(`{"delta_from_original": "Page %d is left", "merged_directive_for_next": "Read it"}`, i)
		measure(b, given(round, sh.Command("validate-anchor", "--append")))
	}
	clock(b, "anchor", sh.Command("validate-anchor"))
}

func given(stdin string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Stdin = strings.NewReader(stdin)
	return cmd
}
