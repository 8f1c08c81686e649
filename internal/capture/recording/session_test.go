package recording

import (
	"encoding/base64"
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestAStandInKeepsTheClaimsAndLosesTheSignature(t *testing.T) {
	signed := func(claims, signature string) string {
		return "eyJhbGciOiJIUzI1NiJ9." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + "." + signature
	}
	now := time.Unix(1_800_000_000, 0)
	renewed := fmt.Sprintf(`{"exp":%d,"id":9007199254740993}`, now.Add(standInLife).Unix())
	for token, want := range map[string]string{
		signed(`{"exp":5,"id":9007199254740993}`, "k3Jd8sLq"): signed(renewed, "REDACTED"),
		signed(`{"role":"admin"}`, "k3Jd8sLq"):                signed(`{"role":"admin"}`, "REDACTED"),
		signed(`{"cut`, "k3Jd8sLq"):                           signed(`{"cut`, "k3Jd8sLq"),
		"q8Wz1Xc4Vb7Nm0Lk3Jh6":                                "q8Wz1Xc4Vb7Nm0Lk3Jh6",
	} {
		if got := standInFor(token, now); got != want {
			t.Errorf("%s: got %s, want %s", token, got, want)
		}
	}
}

func TestWhichCallsWereLoggedIn(t *testing.T) {
	const json, user, app = "application/json", "q8Wz1Xc4Vb7Nm0Lk3Jh6", "Authorization: Bearer p9Oi8Uy7Tr6Ew5Qa4Sd3"
	get := func(path string, more ...string) *entry { return line("GET", path, 200, json, "{}", more...) }
	login := func(more ...string) *entry {
		return line("POST", "/login", 200, json, `{"token": "`+user+`"}`, append(more, `> {"password": "Tr0ub4dor-and-3"}`)...)
	}
	for name, entries := range map[string][]*entry{
		"a bare token":       {get("/before"), login(), get("/mine", "Authorization: "+user), get("/open")},
		"no token yet":       {get("/before", "Authorization: Bearer undefined"), login(), get("/mine", "Authorization: Bearer "+user)},
		"the app's own key":  {get("/before", app), login(app), get("/mine", "Authorization: Bearer "+user), get("/open", app)},
		"a sanitised export": {get("/before"), login(), get("/mine")},
		"begun inside":       {get("/mine", "Authorization: Token "+user), get("/open")},
	} {
		r := must(load(t, harOf(entries...)))
		var got []string
		for _, x := range r.inTime {
			if must(r.store.Response(x.stored.ID)).LoggedIn {
				got = append(got, x.url.Path)
			}
		}
		if !slices.Equal(got, []string{"/mine"}) {
			t.Errorf("%s: %q were logged in", name, got)
		}
	}
}
