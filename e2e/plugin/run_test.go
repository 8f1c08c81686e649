package plugin_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func guard(tb testing.TB, sh *harness.Shell, call toolCall) harness.Result {
	tb.Helper()
	return finish(tb, sh.Command("pre-fetch-guard"), encode(tb, call))
}

func blocks(t *testing.T, r harness.Result, why string) {
	t.Helper()
	if outcome(r) != "block" || !strings.Contains(r.Stderr, why) {
		t.Errorf("want a block that says %q, got %+v", why, r)
	}
}

// situations say when a run is active. A path is made as a folder, NAME=VALUE is set.
var situations = []struct {
	given  string
	active bool
}{
	{"", false},
	{"ESB_RUN=0", false},
	{"ESB_RUN=1", true},
	{"ESB_AUTHZ_DIR=state", true},
	{".esb-authz", true},
	{".esb-verdict", false},
	{"work/.esb-authz", true},
	{"work/deep/.esb-verdict", false},
	{"elsewhere/.esb-authz", false},
	{".esb-authz/run-ended", false},
	{".esb-authz/run-ended .esb-verdict ESB_RUN=1", false},
	{".esb-authz/run-ended work/.esb-authz", true},
	{"ESB_AUTHZ_DIR=state state/run-ended work/deep/state/run-ended", false},
}

// situate makes a project in a situation, and returns a shell in its work/deep.
func situate(t *testing.T, given string) *harness.Shell {
	sh := harness.NewShell(t)
	sh.Env = append(sh.Env, "CLAUDE_PROJECT_DIR="+sh.Dir)
	for word := range strings.FieldsSeq(given + " work/deep") {
		if strings.Contains(word, "=") {
			sh.Env = append(sh.Env, word)
		} else {
			must(t, os.MkdirAll(sh.Path(word), 0o755))
		}
	}
	sh.Dir = sh.Path("work/deep")
	return sh
}

func TestWhenARunIsActive(t *testing.T) {
	t.Parallel()
	for _, s := range situations {
		sh := situate(t, s.given)
		if r := guard(t, sh, bash("curl https://other.example/")); (outcome(r) == "block") != s.active {
			t.Errorf("given %q: %+v", s.given, r)
		}
		expect(t, sh, bash("authz-classify --url https://other.example/"), "pass")
	}
}

func TestARunEndsAndBeginsAgain(t *testing.T) {
	t.Parallel()
	sh, denied := startRun(t), bash("curl https://other.example/")
	expect(t, sh, denied, "block")
	sh.Must("authz-classify", "--end-run")
	write(t, sh.Path(".esb-verdict", "later.json"), "{}")
	expect(t, sh, denied, "pass")
	sh.Must("authz-classify", "--url", "https://allowed.example/", "--robots-file", "robots.txt")
	expect(t, sh, denied, "block")
}

func TestABadPayloadBlocksOnlyDuringARun(t *testing.T) {
	t.Parallel()
	during, outside := startRun(t), harness.NewShell(t)
	for _, payload := range []string{
		"", "ls", "null", "[]", "{}", `{"tool_name": "Bash"`, `{"tool_name": "Bash"}`, `{"tool_name": "WebFetch", "tool_input": {}}`,
		`{"tool_name": "Bash", "tool_input": {"command": 7}}`, `{"tool_name": "Write", "tool_input": {}}`,
	} {
		blocks(t, finish(t, during.Command("pre-fetch-guard"), []byte(payload)), "payload")
		if r := finish(t, outside.Command("pre-fetch-guard"), []byte(payload)); outcome(r) != "pass" {
			t.Errorf("outside a run, %s: %+v", payload, r)
		}
	}
}

func TestUnusableEvidenceBlocksFetchesAlone(t *testing.T) {
	t.Parallel()
	year := regexp.MustCompile(`"\d{4}(-\d\d-\d\dT)`)
	for why, spoil := range map[string]func(string) string{
		"no usable evidence": func(text string) string { return text[:len(text)/2] },
		"evidence-expired":   func(text string) string { return year.ReplaceAllString(text, `"2020$1`) },
	} {
		sh := startRun(t)
		evidence := sh.Path(".esb-authz", "authz.json")
		write(t, evidence, spoil(read(t, evidence)))
		blocks(t, guard(t, sh, bash("curl https://allowed.example/")), why)
		expect(t, sh, bash("ls"), "pass")
	}
}

type ledgerLine struct {
	Event, Method, URL string
	At                 time.Time
}

func requests(t *testing.T, sh *harness.Shell) (lines []ledgerLine) {
	for text := range strings.Lines(read(t, sh.Path(".esb-authz", "request-ledger.jsonl"))) {
		var line ledgerLine
		if must(t, json.Unmarshal([]byte(text), &line)); line.Event == "request" {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestAFetchIsChargedLoggedAndPaced(t *testing.T) {
	t.Parallel()
	sh := harness.NewShell(t)
	write(t, sh.Path("robots.txt"), "")
	write(t, sh.Path("policy.json"), `{"limits": {"max_requests": 2}}`)
	sh.Must("authz-classify", "--url", "https://allowed.example/", "--robots-file", "robots.txt", "--operator-policy", "policy.json")
	for _, command := range []string{"curl https://allowed.example/a", "curl -I https://allowed.example/b"} {
		if r := guard(t, sh, bash(command)); outcome(r) != "pass" {
			t.Fatalf("%s: %+v", command, r)
		}
	}
	blocks(t, guard(t, sh, bash("curl https://allowed.example/c")), "budget-spent")
	lines := requests(t, sh)
	if len(lines) != 2 || lines[1].Method+" "+lines[1].URL != "HEAD https://allowed.example/b" || lines[1].At.Sub(lines[0].At) < 1990*time.Millisecond {
		t.Errorf("want two requests, 2 s apart, got %+v", lines)
	}
}

func TestALongPauseBlocksAndSaysWhenToRetry(t *testing.T) {
	t.Parallel()
	sh := harness.NewShell(t)
	write(t, sh.Path("robots.txt"), "User-agent: *\nCrawl-delay: 60\n")
	sh.Must("authz-classify", "--url", "https://allowed.example/", "--robots-file", "robots.txt")
	guard(t, sh, bash("curl https://allowed.example/a"))
	blocks(t, guard(t, sh, bash("curl https://allowed.example/b")), "retry in")
	if lines := requests(t, sh); len(lines) != 1 {
		t.Errorf("want the first request alone, got %+v", lines)
	}
}

func TestTheGuardOpensNoConnection(t *testing.T) {
	t.Parallel()
	server, sh := harness.Serve(t, http.NotFoundHandler()), startRun(t)
	sh.Env = append(sh.Env, "HTTP_PROXY="+server.URL, "HTTPS_PROXY="+server.URL)
	expect(t, sh, bash(fmt.Sprintf("curl %s/a", server.URL)), "pass")
	expect(t, sh, bash("curl https://allowed.example/"), "pass")
	if hits := server.Hits(); len(hits) > 0 {
		t.Errorf("the server saw %+v", hits)
	}
}
