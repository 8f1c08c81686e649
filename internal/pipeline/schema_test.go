package pipeline

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "site", Site{})
	schematest.Check(t, "discovered-urls", Discovered{})
}
