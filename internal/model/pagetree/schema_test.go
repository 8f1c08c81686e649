package pagetree

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchema(t *testing.T) { schematest.Check(t, "screen-tree", Tree{}) }
