package gate

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"code.dny.dev/ssrf"
	"golang.org/x/net/http/httpproxy"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Network is the way out of the process.
type Network interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

type machine struct {
	*net.Resolver
	*net.Dialer
}

// The values of Evidence.Network.
const (
	public  = "public"
	private = "private"
)

// proxyKey marks a request's context with the proxy that it goes through.
type proxyKey struct{}

func (g *Gate) newTransport() *http.Transport {
	if g.cfg.Network == nil {
		g.cfg.Network = machine{net.DefaultResolver, &net.Dialer{Timeout: 8 * time.Second}}
	}
	return &http.Transport{
		Proxy: func(r *http.Request) (*url.URL, error) {
			proxy, _ := r.Context().Value(proxyKey{}).(*url.URL)
			return proxy, nil
		},
		DialContext:        g.dial,
		ForceAttemptHTTP2:  true,
		DisableCompression: true,
		// Shorter than any server's keep-alive, so we never write to a connection as it closes.
		IdleConnTimeout:        900 * time.Millisecond,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

// route chooses the proxy. A proxy does the dialling, so the address is checked
// here instead, as far as this machine can resolve it.
func (g *Gate) route(r *http.Request) (*http.Request, error) {
	proxy, err := httpproxy.FromEnvironment().ProxyFunc()(r.URL)
	if proxy == nil || err != nil {
		return r, err
	}
	if _, err := g.addresses(r.Context(), r.URL.Hostname()); err != nil {
		if _, refused := AsRefusal(err); refused {
			return nil, err
		}
	}
	return r.WithContext(context.WithValue(r.Context(), proxyKey{}, proxy)), nil
}

// dial connects to the very address that it checked, so a second DNS answer changes nothing.
func (g *Gate) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if ctx.Value(proxyKey{}) != nil {
		return g.cfg.Network.DialContext(ctx, network, address)
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	addrs, err := g.addresses(ctx, host)
	if err != nil {
		return nil, err
	}
	var first error
	for _, addr := range addrs {
		conn, err := g.cfg.Network.DialContext(ctx, network, net.JoinHostPort(addr.String(), port))
		if err == nil {
			return conn, nil
		} else if first == nil {
			first = err
		}
	}
	return nil, first
}

// addresses resolves host to those of its addresses that may be dialled.
func (g *Gate) addresses(ctx context.Context, host string) ([]netip.Addr, error) {
	addrs, err := g.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	open := slices.DeleteFunc(slices.Clone(addrs), isPrivate)
	e := g.Evidence()
	if target, err := weburl.Absolute(e.Origin); err == nil && e.Network == "" && target.Hostname() == host {
		// The target's first answer settles what it is, for good.
		e.Network = public
		if len(open) == 0 {
			e.Network = private
		}
		// The ledger has the request already, so no full disk may stop it now. The file is written after it.
		g.mu.Lock()
		g.evidence.Network, g.unsaved = e.Network, true
		g.mu.Unlock()
	}
	if e.Network == private {
		return addrs, nil
	}
	if len(open) == 0 {
		return nil, fault(authz.PrivateAddress, "%s is the private address %s, and the target is public", host, addrs[0])
	}
	return open, nil
}

func (g *Gate) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr.Unmap()}, nil
	}
	if host == "localhost" || strings.HasSuffix(host, ".localhost") { // RFC 6761
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	addrs, err := g.cfg.Network.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return nil, err
	} else if len(addrs) == 0 {
		return nil, errors.New(host + " has no address")
	}
	for i := range addrs {
		addrs[i] = addrs[i].Unmap()
	}
	// Addresses are tried in turn, and a broken IPv6 route is the usual one to hang.
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addrs, nil
}

func isPrivate(addr netip.Addr) bool {
	return ssrf.New(ssrf.WithAnyPort(), ssrf.WithAnyNetwork()).Safe("tcp", netip.AddrPortFrom(addr, 443).String(), nil) != nil
}
