package compare

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "compare-score", &Scored{})
	schematest.Check(t, "compare-changes", &Changed{})
}
