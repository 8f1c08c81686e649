package compare

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchema(t *testing.T) {
	schematest.Check(t, "compare-score", &Scored{})
}
