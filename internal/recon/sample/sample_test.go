package sample

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

func TestFill(t *testing.T) {
	type attributes = map[string]string
	options := func(labels ...string) (all []operate.Option) {
		for _, label := range labels {
			all = append(all, operate.Option{Label: label, Value: strings.ToLower(label)})
		}
		return all
	}
	for _, c := range []struct {
		field           operate.Control
		complaint, want string
	}{
		{field: operate.Control{Type: "text", Label: "Title"}, want: "recon-1700000000 Test Item"},
		{field: operate.Control{Type: "text", Label: "Title", Value: "Untitled"}, want: "recon-1700000000 Test Item"},
		{field: operate.Control{Type: "textarea"}, want: "Auto-generated for recon at 1700000000"},
		{field: operate.Control{Type: "url"}, want: "https://example.com"},
		{field: operate.Control{Type: "text", Label: "メールアドレス"}, want: "recon-1700000000@example.com"},
		{field: operate.Control{Type: "text", Label: "氏名（フリガナ）"}, want: "テスト"},
		{field: operate.Control{Type: "date", Attributes: attributes{"min": "2031-01-01"}}, want: "2031-01-01"},
		{field: operate.Control{Type: "number", Value: "7"}, want: "untouched"},
		{field: operate.Control{Type: "number", Attributes: attributes{"min": "5"}}, want: "5"},
		{field: operate.Control{Type: "text", Attributes: attributes{"maxlength": "8"}}, want: "recon-17"},
		{field: operate.Control{Type: "text", Hidden: true}, want: "untouched"},
		{field: operate.Control{Type: "select", Options: options("選択してください", "Delete", "Admin", "営業")}, want: "営業"},
		{field: operate.Control{Type: "select", Options: options("---------", "Select one", "Low", "High")}, want: "low"},
		{field: operate.Control{Type: "checkbox", Label: "I agree"}, want: ""},
		{field: operate.Control{Type: "checkbox", Label: "Featured"}, want: "untouched"},
		{field: operate.Control{Type: "checkbox", Label: "Featured"}, complaint: "Featured must be ticked", want: ""},
		{field: operate.Control{Type: "checkbox", Label: "Toggle all", Required: true}, want: "untouched"},
		{field: operate.Control{Type: "checkbox", Label: "Can add user"}, complaint: "Can add user must be ticked", want: "untouched"},
		{field: operate.Control{Type: "file", Attributes: attributes{"accept": ".docx, .pdf"}}, want: "recon-1700000000.pdf"},
		{field: operate.Control{Type: "checkbox", Label: "Superuser status"}, want: "untouched"},
		{field: operate.Control{Type: "checkbox", Attributes: attributes{"name": "lines-0-DELETE"}}, want: "untouched"},
		{field: operate.Control{Type: "text", Label: "Name", Value: "x"}, complaint: "Name must be at most 10 characters", want: "recon17000"},
		{field: operate.Control{Type: "text", Label: "Seats", Value: "x"}, complaint: "Seats must be a number", want: "1"},
		{field: operate.Control{Type: "text", Label: "発売", Value: "x", Notices: []string{"日付を正しく入力してください"}}, complaint: "日付を正しく入力してください", want: "2023-11-21"},
		{field: operate.Control{Type: "number", Label: "価格", Value: "1"}, complaint: "価格は100以上にしてください", want: "101"},
	} {
		v := Values{Stamp: "1700000000", Now: time.Unix(1700000000, 0).UTC()}
		if c.complaint != "" {
			v.Complaints = []string{c.complaint}
		}
		got := "untouched"
		for _, e := range v.Fill(&operate.Form{Fields: []operate.Control{c.field}}) {
			got = e.Value
		}
		if got != c.want {
			t.Errorf("%s %q: %q, want %q", c.field.Type, c.field.Label, got, c.want)
		}
	}
}

func TestAPatternAttributeIsMet(t *testing.T) {
	for _, pattern := range []string{`\d{3}-\d{4}`, `[A-Z]{2,}`, `(SKU|ID)-[0-9a-f]+`, `[ァ-ヶ]+`, `[^@\s]+@\w+\.jp`} {
		got := Values{Stamp: "1700000000"}.text(&operate.Control{Type: "text", Attributes: map[string]string{"pattern": pattern}}, false)
		if !regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString(got) {
			t.Errorf("%q does not match %s", got, pattern)
		}
	}
}

func TestAValueForAPatternDiffersWithTheStamp(t *testing.T) {
	const first, second = "1700000123", "1700000456"
	for _, pattern := range []string{`[a-z0-9_-]+\.zip`, `[A-Z]{2,10}`, `[a-z]+`, `[A-Z]{2}-\d{3}`, `\d{6}`} {
		field := &operate.Control{Type: "text", Attributes: map[string]string{"pattern": pattern}}
		a, b := Values{Stamp: first}.text(field, false), Values{Stamp: second}.text(field, false)
		if a == b || appmap.Restamp(a, first, second) != b || !regexp.MustCompile(`^(?:`+pattern+`)$`).MatchString(b) {
			t.Errorf("%s gets %q and then %q, and a replay would type %q", pattern, a, b, appmap.Restamp(a, first, second))
		}
	}
}
