package browser

import "github.com/extract-system-blueprint/esb/internal/capture/snapshot"

// prepared is what was learnt while a page was made ready for its picture.
type prepared struct {
	size     extent
	overlays []snapshot.Overlay
	vitals   *snapshot.Vitals // on the phone only
}

// prepare leaves the page as a visitor would see it after reading to its end.
func (c *capture) prepare(tab *Tab) (_ *prepared, err error) {
	p := &prepared{}
	if tab.opts.Mobile { // before we move anything
		if p.vitals, err = Eval[*snapshot.Vitals](tab, vitalsJS, snapshot.Mobile); err != nil {
			return nil, err
		}
	}
	if p.size, err = tab.measure(); err != nil {
		return nil, err
	} else if p.size.Elements > snapshot.MaxElements {
		return nil, errTooLarge
	}
	if p.overlays, err = tab.HideConsent(); err != nil {
		return nil, err
	}
	if err = tab.reveal(); err != nil {
		return nil, err
	}
	late, err := tab.HideConsent() // some wait for the first scroll
	if err != nil {
		return nil, err
	}
	p.overlays = append(p.overlays, late...)
	p.size, err = tab.measure()
	return p, err
}
