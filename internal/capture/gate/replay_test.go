package gate

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func TestAReplayPlaysNoVideoThatWasStoredAsAFile(t *testing.T) {
	withoutProxy(t)
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("frames")) }))
	defer server.Close()
	video, _ := weburl.Absolute(server.URL + "/clip.mp4")
	dir, terms := t.TempDir(), authz.Terms{Overrides: authz.Overrides{OwnSite: true}}
	g, err := Open(t.Context(), Config{Evidence: *authz.Issue(video, terms, time.Now()), Files: FilesIn(dir), Store: snapshot.Open(dir)})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if _, err := g.Fetch(t.Context(), Request{URL: video, Kind: ledger.KindFile}); err != nil {
		t.Fatal(err)
	}
	for kind, isAnswered := range map[ledger.Kind]bool{ledger.KindFile: true, ledger.KindMedia: false} {
		if _, err := g.Replay(Request{URL: video, Kind: kind}); (err == nil) != isAnswered {
			t.Errorf("a replay of a %s request gave %v", kind, err)
		}
	}
}
