package explore

import (
	"cmp"
	"errors"
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// key names a page in the same way in every session.
func key(u *url.URL) string { return pilot.Key(u) }

// show is u as the map names it: with an origin only if that is not the app's.
func (x *explorer) show(u *url.URL) string {
	home := x.Target
	if len(x.Pages) > 0 {
		home = x.Pages[0].Address
	}
	return pilot.Show(u, home)
}

// setback turns the error of one step into the reason to list. An error that
// leaves no way on is returned instead.
func (x *explorer) setback(err error) (reason string, _ error) {
	if fatal := cmp.Or(x.ctx.Err(), x.Tab.Fatal()); fatal != nil {
		return "", fatal
	}
	if _, ended := errors.AsType[*Ending](err); ended {
		return "", err
	}
	if refusal, ok := gate.AsRefusal(err); ok {
		switch refusal.Reason {
		case authz.RateLimited, authz.OriginFailing, authz.EvidenceExpired:
			return "", &Ending{appmap.Stopped, err}
		case authz.OtherOrigin:
			return "it leads to another site, " + refusal.URL, nil
		}
		return refusal.Detail, nil
	}
	// A session lives in its tab, so the script is stopped and the tab is kept.
	if errors.Is(err, browser.ErrTimeout) && operate.Halt(x.Tab) == nil && !x.InMemory {
		_ = operate.Leave(x.Tab) // its timers could hang it again
	}
	if operate.Answers(x.Tab) {
		return err.Error(), nil
	}
	// The tab is beyond use, and a session would end with it.
	if x.session.LoggedIn() {
		return "", err
	}
	return err.Error(), x.Restart()
}
