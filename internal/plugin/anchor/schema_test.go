package anchor

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

func TestSchemas(t *testing.T) {
	schematest.Check(t, "goal-spec", GoalSpec{})
	schematest.Check(t, "goal-seek-round", Line{})
	schematest.Check(t, "goal-seek-loop", Progress{})
}
