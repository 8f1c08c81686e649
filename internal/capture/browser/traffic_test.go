package browser

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func TestTheLimitOnRequestsNamesItself(t *testing.T) {
	page := NewTraffic()
	for i := range maxAttempts + 1 {
		req := &gate.Request{Method: http.MethodGet, Kind: ledger.KindImage, URL: &url.URL{Scheme: "http", Host: "a.example", Path: fmt.Sprintf("/%d.png", i)}}
		against := page.admit(req, 1, false)
		if refused := against != nil; refused != (i == maxAttempts) || refused && against.Reason != snapshot.RequestLimit {
			t.Fatalf("request %d gives %+v", i, against)
		}
	}
	if len(page.shortfalls) != 1 || page.shortfalls[0].Reason != snapshot.RequestLimit {
		t.Errorf("the shortfalls are %+v", page.shortfalls)
	}
}

func TestCallsWithOtherBodiesAreNoRepeats(t *testing.T) {
	page, endpoint := NewTraffic(), &url.URL{Scheme: "http", Host: "a.example", Path: "/graphql"}
	for i := range maxBodies + 1 {
		req := &gate.Request{Method: http.MethodPost, Kind: ledger.KindData, URL: endpoint, Body: fmt.Appendf(nil, `{"query": "{ widget%d }"}`, i)}
		if against := page.admit(req, 1, false); (against != nil) != (i == maxBodies) {
			t.Fatalf("call %d gives %+v", i+1, against)
		}
	}
}
