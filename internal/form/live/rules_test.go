package live

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func TestEachStepRuleDecidesACase(t *testing.T) {
	cases := map[string]struct {
		after turn
		want  bool
	}{
		"the step came back with errors":               {turn{rejected: true, asksForIt: true}, false},
		"the message has not been asked for until now": {turn{submitted: true, asksForIt: true, done: true}, true},
		"the page says that all has arrived":           {turn{submitted: true, hasMessage: true, asksForIt: true, done: true}, false},
		"a send button has sent":                       {turn{submitted: true, final: true, asksForIt: true, thanks: true}, false},
	}
	for _, rule := range stepRules {
		c := cases[rule.name]
		if got, by := c.after.goesOn(); got != c.want || by != rule.name {
			t.Errorf("%s: got %v by %q", rule.name, got, by)
		}
	}
	if got, by := (turn{submitted: true, hasMessage: true}).goesOn(); !got {
		t.Errorf("new questions after a next button are no step, by %q", by)
	}
}

var typed = telltales{values: []string{"taro@example.com", "Please send a quote"}, message: "Please send a quote"}

// post makes a script's request from "PATH BODY [HEADER]", in which ALL stands for the whole form.
func post(t *testing.T, line string) *attempt {
	parts := strings.Fields(strings.ReplaceAll(line, "ALL", "mail=taro%40example.com&body=Please+send+a+quote"))
	u, err := url.Parse("https://example.com" + parts[0])
	if err != nil {
		t.Fatal(err)
	}
	req := &gate.Request{Method: http.MethodPost, URL: u, Kind: ledger.KindData, Body: []byte(parts[1]), Header: http.Header{}}
	for _, name := range parts[2:] {
		req.Header.Set(name, "true")
	}
	a := newAttempt(req, typed)
	a.atAction = u.Path == "/action"
	return a
}

func TestOnlyASignOfValidationLetsASecondRequestThrough(t *testing.T) {
	shown := map[string]bool{}
	for _, c := range []struct {
		first        string
		status       int
		answer, next string
		sign         string
	}{
		{"/api/validate ALL", 200, "{}", "/api/contact ALL", "its address or a header says so"},
		{"/contact ALL Precognition", 204, "", "/contact ALL", "its address or a header says so"},
		{"/mail.php ALL&mode=check", 200, "ok", "/mail.php ALL&mode=send", "a field says so"},
		{"/a ALL", 200, `{"valid":true}`, "/b ALL", "it was answered with a verdict"},
		{"/a mail=taro@example.com", 200, "", "/b ALL", "it lacked the message"},
		{"/a ALL", 200, "ok", "/action ALL", "the form's own address comes after it"},
		{"/a ALL", 200, `{"valid":true}`, "/a ALL", ""},
		{"/a ALL&nonce=1", 200, "{}", "/a ALL&nonce=2", ""},
		{"/a ALL", 200, `{"ok":true}`, "/b ALL", ""},
		{"/a ALL", 500, "", "/action ALL", ""},
		{"/a ALL", 0, "", "/action ALL", ""},
		{"/a ALL", 200, `{"status":"mail_sent"}`, "/action ALL", ""},
		{"/a ALL&validate=1", 200, "{}", "/b ALL&validate=1", ""},
		{"/checkout ALL", 200, "{}", "/b ALL", ""},
	} {
		first := post(t, c.first)
		first.Status, first.answer = c.status, c.answer
		if got := first.onlyValidated(post(t, c.next)); got != c.sign {
			t.Errorf("%s, answered %d %s, then %s: got %q, want %q", c.first, c.status, c.answer, c.next, got, c.sign)
		}
		shown[c.sign] = true
	}
	for _, sign := range validationSigns {
		if !shown[sign.name] {
			t.Errorf("%q has no case", sign.name)
		}
	}
}

func TestAFieldCheckCannotCarryTheMessage(t *testing.T) {
	for line, want := range map[string]bool{
		"/emailcheck taro@example.com": true, "/validate ALL": false, "/validate body=Please+send+a+quote": false, "/draft mail=taro@example.com": false,
	} {
		if got := post(t, line).checksField(typed); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
