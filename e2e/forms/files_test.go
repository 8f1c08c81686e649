package forms_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

const typedPerson = `氏名: 田中 太郎
フリガナ: タナカ タロウ
Company: 株式会社みなと商事
部署: 企画部
Email: taro@example.com
Tel: 03-1234-5678
Fax: 03-1234-5679
住所: 〒105-0011 東京都港区芝公園4-2-8 みなとビル5F
URL: https://example.com/
件名: お見積りのお願い
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	message, err := os.ReadFile(testdata("message.txt"))
	must(t, err)
	for _, page := range pages(t, testdata("layouts.txtar"))[:2] {
		sh := harness.NewShell(t)
		plan := func(html, person, message string) harness.Result {
			return sh.Run("form-actions", "plan", "--html", save(t, sh, "f.html", html), "--person", save(t, sh, "p.txt", person), "--message", save(t, sh, "m.txt", message))
		}
		html := string(page.Data)
		want := sh.Must("form-actions", planArgs("", "--html", save(t, sh, "f.html", html))...).Stdout
		for name, resave := range map[string]func(string) string{
			"as typed":     func(s string) string { return s },
			"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") + "\r\n" },
			"UTF-16": func(s string) string {
				s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
				return s
			},
		} {
			if got := plan(resave(html), resave(typedPerson), resave(string(message))); got.Stdout != want {
				t.Errorf("%s: the plan differs\n%s", name, got.Stderr)
			}
		}
		for name, person := range map[string]string{
			"full-width":  width.Widen.String(typedPerson),
			"a title":     "【個人情報】\n\n" + typedPerson,
			"letter case": strings.NewReplacer("Company", "COMPANY", "Email", "e-Mail", "Tel", "tel").Replace(typedPerson),
		} {
			if got := plan(html, person, "【本件】\n"+string(message)); got.Stdout != want {
				t.Errorf("%s: the plan differs\n%s", name, got.Stderr)
			}
		}
		legacy, _ := japanese.ShiftJIS.NewEncoder().String(typedPerson)
		for _, got := range []harness.Result{plan(html, legacy, "x"), plan(html, typedPerson, legacy), plan(legacy, typedPerson, "x")} {
			if got.Code != 2 || !strings.Contains(got.Stderr, "not UTF-8") {
				t.Errorf("Shift_JIS: exit %d\n%s", got.Code, got.Stderr)
			}
		}
	}
}

// BenchmarkPlanHTML times a whole process on a 200 KB page.
func BenchmarkPlanHTML(b *testing.B) {
	var page strings.Builder
	for i := 0; page.Len() < 200<<10; i++ {
		_, _ = fmt.Fprintf(&page, `<div class="card card-%d"><h3><a class="link" href="/news/%[1]d">お知らせ %[1]d</a></h3><p>新しい製品とサービスの<span>ご案内</span>です。</p></div>`+"\n", i)
	}
	page.Write(pages(b, testdata("layouts.txtar"))[0].Data)
	sh := harness.NewShell(b)
	args := planArgs("", "--html", save(b, sh, "page.html", page.String()))
	wantActions(b, "", sh.Must("form-actions", args...).Stdout)
	for b.Loop() {
		sh.Must("form-actions", args...)
	}
}
