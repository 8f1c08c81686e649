package harness

import (
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// ReadBlueprint reads a blueprint.json and holds it to its schema.
func ReadBlueprint(path string) (*blueprint.Blueprint, error) {
	b := &blueprint.Blueprint{}
	return b, jsonfile.Read(path, "system-blueprint", b)
}
