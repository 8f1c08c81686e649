package gate

import (
	"context"
	"net/netip"
	"os"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// failingDisk makes the evidence unwritable at the moment between a request's ledger line and its connection.
type failingDisk struct {
	*fakeNetwork
	evidence string
}

func (n failingDisk) LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error) {
	if err := os.Remove(n.evidence); err == nil {
		_ = os.MkdirAll(n.evidence+"/in-the-way", 0o755)
	}
	return n.fakeNetwork.LookupNetIP(ctx, network, host)
}

func TestALoggedRequestIsSentThoughTheDiskFails(t *testing.T) {
	withoutProxy(t)
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	site, _ := weburl.Absolute("http://site.example/")
	files := FilesIn(t.TempDir())
	network := &fakeNetwork{hosts: map[string][]string{"site.example": {publicAddress}}}
	g, err := Open(t.Context(), Config{Evidence: *authz.Issue(site, authz.Terms{}, time.Now()), Files: files, Network: failingDisk{network, files.Evidence}})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if _, err := g.Classify(t.Context(), site); err == nil {
		t.Error("the failed write went unreported")
	}
	lines, err := ledger.Read(files.Ledger)
	if err != nil || len(lines) == 0 || lines[0].Event != ledger.Request || len(network.dialled) != 1 {
		t.Errorf("the ledger has %+v, and %q were dialled: %v", lines, network.dialled, err)
	}
}
