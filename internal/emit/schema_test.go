package emit

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
	"github.com/extract-system-blueprint/esb/internal/emit/har"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "screen-layout", screen.Document{})
	schematest.Check(t, "design-tokens", tokens.Document{})
	schematest.Check(t, "network-har", har.Archive{})
}
