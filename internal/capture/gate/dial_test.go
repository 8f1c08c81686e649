package gate

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// fakeNetwork resolves from a table and answers over a pipe, so nothing is ever dialled.
type fakeNetwork struct {
	mu      sync.Mutex
	hosts   map[string][]string // each lookup takes the next address, and the last one stays
	dialled []string
}

func (n *fakeNetwork) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	answers := n.hosts[host]
	if len(answers) == 0 {
		return nil, errors.New("no such host")
	} else if len(answers) > 1 {
		n.hosts[host] = answers[1:]
	}
	return []netip.Addr{netip.MustParseAddr(answers[0])}, nil
}

func (n *fakeNetwork) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.dialled = append(n.dialled, address)
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		if _, err := http.ReadRequest(bufio.NewReader(server)); err == nil {
			_, _ = io.WriteString(server, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
		}
	}()
	return client, nil
}

// fetchFrom classifies target, then fetches asset as one of its images.
func fetchFrom(t *testing.T, network *fakeNetwork, target, asset string) error {
	t.Helper()
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	site, _ := weburl.Absolute(target)
	u, _ := weburl.Absolute(asset)
	terms := authz.Terms{Overrides: authz.Overrides{OperatorPolicy: &authz.Policy{
		RelatedOrigins: []string{weburl.Origin(u)}, Limits: &authz.PolicyLimits{MinIntervalMS: new(int64(0))},
	}}}
	g, err := Open(t.Context(), Config{Evidence: *authz.Issue(site, terms, time.Now()), Files: FilesIn(t.TempDir()), Network: network})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if d, err := g.Classify(t.Context(), site); err != nil || !d.Allowed() {
		t.Fatalf("classify %s: %+v, %v", target, d, err)
	}
	_, err = g.Fetch(t.Context(), Request{URL: u, Kind: ledger.KindImage})
	return err
}

func withoutProxy(t *testing.T) {
	for _, name := range []string{"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"} {
		t.Setenv(name, "")
	}
}

const publicAddress = "93.184.216.34"

func TestAPublicTargetNeverLeadsToAPrivateAddress(t *testing.T) {
	withoutProxy(t)
	for _, asset := range []string{
		"http://127.0.0.1/a", "http://localhost:8080/a", "http://[::1]/a", "http://10.0.0.1/a", "http://169.254.0.9/a", "http://0.0.0.0/a",
		"http://[::ffff:192.168.0.1]/a", "http://[fe80::1]/a", "http://inside.example/a",
		"http://site.example/rebound",
	} {
		network := &fakeNetwork{hosts: map[string][]string{"site.example": {publicAddress, "192.168.0.1"}, "inside.example": {"172.16.0.1"}}}
		if _, refused := AsRefusal(fetchFrom(t, network, "http://site.example/", asset)); !refused {
			t.Errorf("%s was not refused", asset)
		}
		if !slices.Equal(network.dialled, []string{publicAddress + ":80"}) {
			t.Errorf("%s: dialled %q", asset, network.dialled)
		}
	}
}

func TestAPrivateTargetMayUsePrivateAddresses(t *testing.T) {
	withoutProxy(t)
	network := &fakeNetwork{hosts: map[string][]string{"intranet.example": {"10.0.0.1"}, "assets.example": {"10.0.0.2"}}}
	if err := fetchFrom(t, network, "http://intranet.example/", "http://assets.example:8080/a"); err != nil || !slices.Contains(network.dialled, "10.0.0.2:8080") {
		t.Errorf("%v after dialling %q", err, network.dialled)
	}
}

func TestTheProxyVariablesAreObeyed(t *testing.T) {
	withoutProxy(t)
	t.Setenv("HTTP_PROXY", "http://proxy.example:3128")
	t.Setenv("NO_PROXY", "direct.example")
	hosts := map[string][]string{"site.example": {publicAddress}, "direct.example": {"93.184.216.35"}, "inside.example": {"10.0.0.1"}}
	network := &fakeNetwork{hosts: hosts}
	err := fetchFrom(t, network, "http://site.example/", "http://direct.example/a")
	if want := []string{"proxy.example:3128", "93.184.216.35:80", "93.184.216.35:80"}; err != nil || !slices.Equal(network.dialled, want) {
		t.Errorf("%v after dialling %q, want %q", err, network.dialled, want)
	}
	network = &fakeNetwork{hosts: hosts}
	if err := fetchFrom(t, network, "http://site.example/", "http://inside.example/a"); err == nil || len(network.dialled) != 1 {
		t.Errorf("a private address was reached through the proxy: %v, %q", err, network.dialled)
	}
}
