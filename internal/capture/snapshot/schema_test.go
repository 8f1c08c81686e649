package snapshot

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "snapshot-response", Response{})
	schematest.Check(t, "snapshot-render", Render{})
	schematest.Check(t, "snapshot-layout", Layout{})
	schematest.Check(t, "snapshot-styled", Styled{})
}
