package browser

import (
	_ "embed"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
)

//go:embed js/redact.js
var redactJS string

// redact masks the visit's secrets on the page. The store does so in all that is text, and cannot in a picture.
func (c *capture) redact(tab *Tab) error {
	secrets := c.store.Secrets()
	if len(secrets) == 0 {
		return nil
	}
	_, err := Eval[any](tab, redactJS, secrets, ident.Redacted)
	return err
}
