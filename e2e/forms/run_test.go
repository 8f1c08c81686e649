package forms_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/japanese"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

const fields = `<p>お名前 必須<input name="name" placeholder="山田　花子"></p>
<p>メールアドレス<input type="email" name="mail" required></p>
<p>都道府県<select name="pref"><option value="">選択してください<option value="13">東京都<option value="27">大阪府</select></p>
<p>お問い合わせ内容<textarea name="body"></textarea></p>
<p><input type="checkbox" name="agree" id="agree" value="1" style="display:none"><label for="agree"><a href="/privacy">個人情報保護方針のすべて</a>に同意</label></p>
<p style="position:absolute;left:-9999px">会社名<input name="trap"></p>`

const thanks = `<h1>お問い合わせありがとうございました。</h1><p>メールが届かない場合は、アドレスに誤りがあります。</p>`

var delivered = map[string]string{"name": "田中　太郎", "mail": "taro@example.com", "pref": "13", "body": wideMessage, "agree": "1", "trap": ""}

func contactPage(extra string) string {
	return `<form method="post" action="/send">` + fields + extra + `<button>送信</button></form>`
}

// site is a server that keeps what is submitted to /send.
type site struct {
	*http.ServeMux
	mu   sync.Mutex
	mail []map[string]string
}

func newSite(page string, answer http.HandlerFunc) *site {
	s := &site{ServeMux: http.NewServeMux()}
	s.Handle("GET /{$}", serveHTML(page))
	s.HandleFunc("/send", func(w http.ResponseWriter, r *http.Request) {
		values := map[string]string{}
		if r.Header.Get("Content-Type") == "application/json" {
			_ = json.NewDecoder(r.Body).Decode(&values)
		}
		_ = r.ParseMultipartForm(1 << 20)
		for name := range r.Form {
			values[name] = strings.ReplaceAll(r.Form.Get(name), "\r\n", "\n")
		}
		s.mu.Lock()
		s.mail = append(s.mail, values)
		s.mu.Unlock()
		answer(w, r)
	})
	return s
}

func (s *site) received() []map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mail
}

func (s *site) wantOnce(t *testing.T, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff([]map[string]string{want}, s.received()); diff != "" {
		t.Errorf("the server's mail (-want +got):\n%s", diff)
	}
}

type report struct {
	Outcome     string
	Sent        bool
	Obstacles   []string
	Messages    []string
	Screenshots []string
	Submissions []struct{ URL string }
	dir         string
}

// browsers keeps a small machine from running many at once.
var browsers = make(chan struct{}, 2)

// runPlan plans page offline, runs the plan against the site and expects an outcome.
func runPlan(t *testing.T, s *site, page, outcome string, flags ...string) report {
	t.Helper()
	browsers <- struct{}{}
	defer func() { <-browsers }()
	sh, server := harness.NewShell(t), harness.Serve(t, s)
	actions := save(t, sh, "actions.json", sh.Must("form-actions", planArgs("", "--html", save(t, sh, "page.html", page))...).Stdout)
	result := sh.Run("form-actions", append([]string{"run", "--actions", actions, "--url", server.URL, "--out-dir", "out"}, flags...)...)
	if result.Stdout == "" {
		t.Fatal(result.Stderr)
	}
	r := decode[report](t, result.Stdout)
	if succeeds := outcome == "sent" || outcome == "filled"; r.Outcome != outcome || r.Sent != (outcome == "sent") || succeeds != (result.Code == 0) {
		t.Fatalf("exit %d, want outcome %s:\n%s%s", result.Code, outcome, result.Stderr, result.Stdout)
	}
	ledger, err := os.ReadFile(sh.Path("out", "request-ledger.jsonl"))
	must(t, err)
	logged := 0
	for line := range strings.Lines(string(ledger)) {
		if entry := decode[struct{ Event, URL string }](t, line); entry.Event == "request" && strings.HasPrefix(entry.URL, server.URL+"/") {
			logged++
		}
	}
	if logged != len(server.Hits()) {
		t.Errorf("the ledger has %d requests, and the server %d", logged, len(server.Hits()))
	}
	if outcome == "unknown" && len(r.Submissions) != 1 {
		t.Errorf("the report lists the submissions %v", r.Submissions)
	}
	r.dir = sh.Dir
	return r
}

func wantText(t *testing.T, texts []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(texts, "\n"), part) {
			t.Errorf("%q lacks %q", texts, part)
		}
	}
}

func TestAPlainFormIsSentOnceUnderTheDefaultPolicy(t *testing.T) {
	t.Parallel()
	// Each of these fields shadows the form's member of its name.
	shadows := ""
	for name := range strings.FieldsSeq("children id action method elements submit reset style target attributes parentNode localName matches getClientRects setAttribute") {
		shadows += `<input type="hidden" disabled name="` + name + `">`
	}
	page := contactPage(shadows)
	s := newSite(page, http.RedirectHandler("/thanks", http.StatusSeeOther).ServeHTTP)
	s.Handle("/thanks", serveHTML(thanks))
	runPlan(t, s, page, "sent", "--send")
	s.wantOnce(t, delivered)
}

func TestWithoutSendNothingLeaves(t *testing.T) {
	t.Parallel()
	// The page submits by itself, three ways, and overwrites the address after the postal code.
	page := contactPage(`<p>住所<input name="addr"></p><p>郵便番号<input name="zip" onkeyup="setTimeout(() => form.addr.value = '東京都', 300)"></p>
<script>document.forms[0].agree.onchange = () => {
	fetch("/send", {method: "POST", body: new FormData(document.forms[0])}).catch(() => {});
	new Image().src = "/send?mail=" + encodeURIComponent(document.forms[0].mail.value);
	document.forms[0].submit();
}</script>`)
	s := newSite(page, serveHTML(thanks))
	r := runPlan(t, s, page, "filled", "--own-site")
	if len(s.received()) != 0 {
		t.Errorf("the server got %v", s.received())
	}
	data, err := os.ReadFile(filepath.Join(r.dir, r.Screenshots[0]))
	must(t, err)
	_, err = png.DecodeConfig(bytes.NewReader(data))
	must(t, err)
}

func TestAShiftJISForm(t *testing.T) {
	t.Parallel()
	page, err := japanese.ShiftJIS.NewEncoder().String(`<meta charset="Shift_JIS">` + contactPage(""))
	must(t, err)
	s := newSite("", serveHTML(thanks))
	s.ServeMux = withPage(s, "text/html", page)
	runPlan(t, s, page, "sent", "--send", "--own-site")
	want := map[string]string{}
	for name, value := range delivered {
		want[name], _ = japanese.ShiftJIS.NewEncoder().String(value)
	}
	s.wantOnce(t, want)
}

// withPage puts another entry page in front of a site.
func withPage(s *site, contentType, page string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", s.ServeMux)
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "s1"})
		_, _ = fmt.Fprint(w, page)
	})
	return mux
}

// bundle builds an app of testdata, and returns the folder with its files.
func bundle(t *testing.T, app string) string {
	modules, dir := harness.NodeModules(t), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(testdata(app))))
	must(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	build := exec.Command(filepath.Join(modules, ".bin", "vite"), "build")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(dir, "dist")
}

func TestAReactForm(t *testing.T) {
	t.Parallel()
	built := bundle(t, "react")
	index, err := os.ReadFile(filepath.Join(built, "index.html"))
	must(t, err)
	s := newSite(string(index), func(http.ResponseWriter, *http.Request) {})
	s.Handle("/assets/", harness.Files(built))
	runPlan(t, s, contactPage(""), "sent", "--send", "--own-site")
	s.wantOnce(t, delivered)
}

// confirming serves a form with a CSRF token, whose confirmation page shows the values through show.
func confirming(show *strings.Replacer) (*site, string) {
	page := `<form method="post" action="/confirm"><input type="hidden" name="token" value="t1">` + fields + `<button>確認画面へ</button></form>`
	s := newSite("", serveHTML(thanks))
	s.HandleFunc("POST /confirm", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("session"); err != nil || cookie.Value != "s1" || r.FormValue("token") != "t1" {
			http.Error(w, "invalid token", http.StatusForbidden)
			return
		}
		body := `<p>お問い合わせありがとうございます。以下の内容でよろしければ送信してください。</p><form method="post" action="/send"><table>`
		for name, label := range map[string]string{"name": "氏名", "mail": "メール", "body": "お問い合わせ内容"} {
			body += "<tr><th>" + label + "<td>" + html.EscapeString(show.Replace(r.FormValue(name)))
		}
		body += "</table>"
		for name := range delivered {
			body += `<input type="hidden" name="` + name + `" value="` + html.EscapeString(r.FormValue(name)) + `">`
		}
		serveHTML(body+`<input type="submit" name="back" value="戻る"><input type="submit" value="送信する"></form>`)(w, r)
	})
	s.ServeMux = withPage(s, "text/html; charset=utf-8", page)
	return s, page
}

func TestAFormWithATokenAndAConfirmationPage(t *testing.T) {
	t.Parallel()
	s, page := confirming(strings.NewReplacer())
	runPlan(t, s, page, "sent", "--send", "--own-site")
	s.wantOnce(t, delivered)
}

func TestAConfirmationPageWithOtherValuesIsNotSent(t *testing.T) {
	t.Parallel()
	s, page := confirming(strings.NewReplacer("太郎", "??", ".com", ".com.invalid"))
	wantText(t, runPlan(t, s, page, "confirm_mismatch", "--send", "--own-site").Obstacles, "田中 太郎", "taro@example.com")
	if len(s.received()) != 0 {
		t.Errorf("the server got %v", s.received())
	}
}

func TestWhatForbidsSending(t *testing.T) {
	t.Parallel()
	page := contactPage(`<p>ご予算<span>必須</span><input name="budget"></p><div class="g-recaptcha" data-sitekey="k"></div><p>営業目的のご連絡はお断りします。</p>`)
	s := newSite(page, serveHTML(thanks))
	wantText(t, runPlan(t, s, page, "refused", "--send", "--own-site").Obstacles, "ご予算", "CAPTCHA", "--not-sales")
	if len(s.received()) != 0 {
		t.Errorf("the server got %v", s.received())
	}
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	twice := `<script>document.forms[0].onsubmit = async event => {
		event.preventDefault();
		if (!confirm("送信しますか？")) return;
		const post = () => fetch("/send", {method: "POST", body: new FormData(event.target)});
		await Promise.any([post(), post()]);
		document.body.append("送信しました。");
	}</script>`
	dialog := `<dialog><p>この内容で送信してよろしいですか？</p><pre></pre><button type="button">修正</button><button type="button" onclick="form.submit()">送信する</button></dialog>
	<script>document.forms[0].onsubmit = event => {
		event.preventDefault();
		document.querySelector("pre").append([...new FormData(event.target).values()].join("\n").replace("13", "東京都"));
		document.querySelector("dialog").showModal();
	}</script>`
	for name, c := range map[string]struct {
		extra, outcome string
		answer         http.HandlerFunc
	}{
		"declared as no sales":  {"<p>営業お断り</p>", "sent", serveHTML(thanks)},
		"posted twice":          {twice, "sent", serveHTML("{}")},
		"confirmed in a dialog": {dialog, "sent", serveHTML(thanks)},
		"thanked with an echo":  {"", "sent", serveHTML(thanks + `<p>taro@example.com</p><form method="post" action="/send"><button>送信</button></form>`)},
		"rejected":              {"", "validation_errors", serveHTML("<p>メールアドレスが正しくありません。</p>" + contactPage(""))},
		"locked, with no word":  {"", "unknown", serveHTML(`<form method="post" action="/send"><input readonly name="mail" value="taro@example.com"><button>送信</button></form>`)},
		"failing": {"", "unknown", func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "Thank you", http.StatusInternalServerError)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page := contactPage(c.extra)
			s := newSite(page, c.answer)
			runPlan(t, s, page, c.outcome, "--send", "--not-sales", "--own-site")
			s.wantOnce(t, delivered)
		})
	}
}

func TestAFormServiceOnAnotherOrigin(t *testing.T) {
	t.Parallel()
	service := newSite("", serveHTML(thanks))
	page := `<form method="post" enctype="multipart/form-data" target="_blank" action="` + harness.Serve(t, service).URL + `/send">` + fields + `<input type="submit"></form>`
	runPlan(t, newSite(page, nil), page, "sent", "--send", "--own-site", "--assets", "same-origin")
	service.wantOnce(t, delivered)
}

func TestTheBrowsersOwnValidation(t *testing.T) {
	t.Parallel()
	page := strings.Replace(contactPage(""), `name="name"`, `name="name" pattern="[a-z]+"`, 1)
	s := newSite(page, serveHTML(thanks))
	wantText(t, runPlan(t, s, page, "validation_errors", "--send", "--own-site").Messages, "お名前")
	if len(s.received()) != 0 {
		t.Errorf("the server got %v", s.received())
	}
}
