package verdict

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "verdict-receipt", Receipt{})
	schematest.Check(t, "review-findings", Review{})
	schematest.Check(t, "apply-recommendations", Recommendations{})
}
