package authz

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "authz-evidence", Evidence{})
	schematest.Check(t, "request-budget", Budget{})
	schematest.Check(t, "operator-policy", Policy{})
}
