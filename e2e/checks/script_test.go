package checks

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestMermaidValidate(t *testing.T) {
	t.Parallel()
	harness.Scripts(t, "testdata/mermaid", "mermaid-validate")
}

func TestValidateAnchor(t *testing.T) {
	t.Parallel()
	harness.Scripts(t, "testdata/anchor", "validate-anchor")
}
