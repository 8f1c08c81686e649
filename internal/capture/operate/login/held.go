package login

import (
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
)

// Held is a login that other tabs share. It keeps a tab of its own, to ask the app whether the session still holds.
type Held struct {
	// State is what a new tab must Restore.
	State *State
	// Entry is the target, or the page after the login if the target is the login page.
	Entry *url.URL

	session *Session
}

const recordInstead = "save a visit in your own browser as a HAR file, and pass --har FILE"

// Obtain logs in, in a tab of its own. The vault learns the password, cookies and tokens.
func Obtain(b *browser.Browser, g *gate.Gate, target *url.URL, access Access, vault *secret.Vault, notef func(format string, args ...any)) (*Held, error) {
	p, err := pilot.Start(b, g, pilot.Options{Vault: vault, Named: access.Named(target)})
	if err != nil {
		return nil, err
	}
	h := &Held{session: NewSession(p, target, access, notef)}
	h.session.record = &record{}
	if err := h.enter(); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Held) enter() error {
	x, p := h.session, h.session.pilot
	entrance, err := x.Enter()
	if err != nil {
		return err
	}
	if h.Entry = entrance.Asked; p.InMemory {
		return failed(recordInstead, "the app keeps its session in memory, so no page can be opened by its address")
	}
	if x.Login != nil {
		if err := h.proveInNewTab(); err != nil {
			return err
		}
	}
	if h.State, err = Save(p.Tab); err != nil {
		return err
	}
	if x.State != nil { // it may also hold the storage of the app's frames
		h.State.Origins = append(h.State.Origins, x.State.Origins...)
	}
	h.State.Protect(p.Vault)
	return operate.Leave(p.Tab) // an open page would go on polling
}

// proveInNewTab fails for an app whose session is in neither cookies nor storage, as one in IndexedDB is.
func (h *Held) proveInNewTab() error {
	p := h.session.pilot
	state, err := Save(p.Tab)
	if err != nil {
		return err
	}
	if err := p.Restart(); err != nil {
		return err
	}
	if err := state.Restore(p.Tab); err != nil {
		return err
	}
	lost, err := h.session.Lost()
	if lost {
		return failed(recordInstead, "the app's session does not carry over to a new tab")
	}
	return err
}

// Lost asks the app whether the session has ended. latest is the last page that was open, or nil.
func (h *Held) Lost(latest *url.URL) (bool, error) {
	h.session.Latest = latest
	lost, err := h.session.Lost()
	if err != nil {
		return false, err
	}
	return lost, operate.Leave(h.session.pilot.Tab)
}

// Close ends the tab. The app is not told, so a session that the user saved stays theirs.
func (h *Held) Close() { h.session.pilot.Close() }
