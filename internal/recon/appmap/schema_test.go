package appmap

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "recon-data", Map{})
}
