package compare

import (
	"net/url"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

func TestOnlyTwoAddressesOfOnePageMayShowTheSame(t *testing.T) {
	at := func(path, endedAt string) *page {
		p := &page{address: &url.URL{Path: path}}
		if endedAt != "" {
			p.screen.Render = &snapshot.Render{FinalURL: endedAt}
		}
		return p
	}
	for _, c := range []struct {
		a, b *page
		want bool
	}{
		{at("/a/", ""), at("/a/index.html", ""), true},
		{at("/a", "/login"), at("/b", "/login"), true},
		{at("/a", "/a"), at("/b", "/b"), false},
		{at("/a", "/b"), at("/b", ""), false},
		{at("/a", ""), at("/b", ""), false},
	} {
		if got := c.a.isSameAs(c.b); got != c.want {
			t.Errorf("%s and %s: got %v", c.a.address, c.b.address, got)
		}
	}
}
