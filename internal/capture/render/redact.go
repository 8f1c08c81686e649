package render

import (
	_ "embed"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

//go:embed js/redact.js
var redactJS string

// redact masks the visit's secrets on the page. The store does so in all that is text, and cannot in a picture.
func (l *load) redact() error {
	secrets := l.store.Secrets()
	if len(secrets) == 0 {
		return nil
	}
	_, err := browser.Eval[any](l.tab, redactJS, secrets, ident.Redacted)
	return err
}
