package forms_test

import (
	"cmp"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

var (
	markup = strings.NewReplacer(
		"TOP", `<p><label>お名前<input name="name" required></label></p><p><label>メールアドレス<input type="email" name="mail" required></label></p>`,
		"BOX", `<p><label>お問い合わせ内容<textarea name="body"></textarea></label></p>`)
	slot = regexp.MustCompile(`\{\{\w+\}\}`)
)

// liveSite serves the files of a case, and keeps each request that writes or has a query.
type liveSite struct {
	files map[string]string
	other string // the address of a second server with the same files

	mu    sync.Mutex
	posts []string
	mail  []map[string]string
}

func (s *liveSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = r.ParseMultipartForm(1 << 20)
	values := map[string]string{}
	for name, all := range r.Form {
		values[name] = strings.ReplaceAll(strings.Join(all, ","), "\r\n", "\n")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Method != http.MethodGet || r.URL.RawQuery != "" {
		s.posts = append(s.posts, r.URL.Path)
	}
	page, found := s.files[cmp.Or(r.URL.Path[1:], "index.html")]
	switch {
	case r.URL.Path == "/send":
		s.mail, page = append(s.mail, values), cmp.Or(page, thanks)
	case !found:
		http.NotFound(w, r)
		return
	}
	page = strings.ReplaceAll(markup.Replace(page), "OTHER", s.other)
	serveHTML(slot.ReplaceAllStringFunc(page, func(name string) string { return html.EscapeString(values[strings.Trim(name, "{}")]) }))(w, r)
}

func (s *liveSite) want(t *testing.T, posts string, mail map[string]string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := strings.Join(s.posts, " "); got != posts {
		t.Errorf("the server got %q, want %q", got, posts)
	}
	var once []map[string]string
	if len(mail) > 0 {
		once = append(once, mail)
	}
	if diff := gocmp.Diff(once, s.mail); diff != "" {
		t.Errorf("the server's mail (-want +got):\n%s", diff)
	}
}

func readCase(text string) (settings, mail map[string]string) {
	settings, mail = map[string]string{"outcome": "sent", "posts": "/send"}, map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(text, "TOP", "name=田中太郎\nmail=taro@example.com")) {
		line = strings.TrimSpace(line)
		if name, value, found := strings.Cut(line, "="); found {
			mail[name] = strings.NewReplacer("MESSAGE", wideMessage, `\n`, "\n").Replace(value)
		} else if name, value, found := strings.Cut(line, ":"); found {
			settings[name] = strings.TrimSpace(value)
		}
	}
	return settings, mail
}

func inquiryArgs() []string { return planArgs("")[1:] }

func wantRun(t *testing.T, sh *harness.Shell, outcome, says string, args ...string) (stderr string) {
	t.Helper()
	result := sh.Run("form-actions", append([]string{"run", "--actions", "actions.json", "--own-site"}, args...)...)
	succeeds := outcome == "sent" || outcome == "filled"
	if result.Stdout == "" || decode[report](t, result.Stdout).Outcome != outcome || succeeds != (result.Code == 0) || !strings.Contains(result.Stderr, says) {
		t.Fatalf("exit %d, want outcome %s and %q:\n%s%s", result.Code, outcome, says, result.Stderr, result.Stdout)
	}
	return result.Stderr
}

func TestFormsThatChange(t *testing.T) {
	t.Parallel()
	runCases(t, testdata("live.txtar"))
}

func TestNothingIsSentThatNobodyGave(t *testing.T) {
	t.Parallel()
	runCases(t, testdata("given.txtar"))
}

func runCases(t *testing.T, archive string) {
	cases := map[string]map[string]string{}
	for _, file := range pages(t, archive) {
		name, path, _ := strings.Cut(file.Name, "/")
		if cases[name] == nil {
			cases[name] = map[string]string{}
		}
		cases[name][path] = string(file.Data)
	}
	for name, files := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			browsers <- struct{}{}
			defer func() { <-browsers }()
			settings, mail := readCase(files["case"])
			sh, s := harness.NewShell(t), &liveSite{files: files}
			s.other = harness.Serve(t, s).URL
			args := []string{"--url", harness.Serve(t, s).URL}
			source := []string{"--html", save(t, sh, "page.html", markup.Replace(files["index.html"]))}
			if settings["plan"] == "url" {
				source = append([]string{"--own-site"}, args...)
			}
			// Each plan is saved as macOS would.
			inquiry := inquiryArgs()
			for _, flag := range []string{"person", "message"} {
				if text, own := files[flag]; own {
					inquiry[slices.Index(inquiry, "--"+flag)+1] = save(t, sh, flag+".txt", text)
				}
			}
			plan := sh.Must("form-actions", slices.Concat([]string{"plan"}, inquiry, source)...).Stdout
			save(t, sh, "actions.json", norm.NFD.String(plan))
			sh.Must("form-actions", "check", "--actions", "actions.json", "--elements", save(t, sh, "elements.json", plan))
			if strings.Contains(settings["run"], "person") {
				args = append(args, inquiry...)
			}
			if strings.Contains(settings["run"], "answers") {
				args = append(args, "--answers", save(t, sh, "answers.txt", files["answers"]))
			}
			if says, dry := settings["dry"]; dry {
				wantRun(t, sh, "filled", says, args...)
				s.want(t, "", nil)
			}
			stderr := wantRun(t, sh, settings["outcome"], settings["says"], append(args, "--send")...)
			wantText(t, []string{stderr}, files["stderr"])
			s.want(t, settings["posts"], mail)
		})
	}
}

func TestListsOfRealPackages(t *testing.T) {
	t.Parallel()
	built := bundle(t, "lists")
	browsers <- struct{}{}
	defer func() { <-browsers }()
	s, mux := &liveSite{}, http.NewServeMux()
	mux.Handle("GET /{$}", harness.Files(built))
	mux.Handle("GET /assets/", harness.Files(built))
	mux.Handle("/", s)
	sh, address := harness.NewShell(t), harness.Serve(t, mux).URL
	plan := sh.Must("form-actions", planArgs("", "--own-site", "--url", address)...)
	wantText(t, []string{plan.Stderr}, `required, but has no answer: #2 combobox "従業員数`, "# 1〜10名 | 11名以上\n従業員数: \n")
	save(t, sh, "actions.json", plan.Stdout)
	args := append(inquiryArgs(), "--url", address, "--answers", save(t, sh, "answers.txt", "従業員数: 11名以上"))
	wantRun(t, sh, "filled", "お問い合わせ種別", args...)
	s.want(t, "", nil)
	wantRun(t, sh, "sent", "", append(args, "--send")...)
	s.want(t, "/send", map[string]string{
		"name": "田中太郎", "size": "v1", "department": "v2", "pref": "v1", "address": "港区芝公園４－２－８　みなとビル５Ｆ", "kind": "v1", "body": wideMessage,
	})
}
