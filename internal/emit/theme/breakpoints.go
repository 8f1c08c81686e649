package theme

import (
	"fmt"

	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// bands give the usual names to the widths that frameworks mean by them, each up to a width in pixels.
var bands = []struct {
	name string
	upTo float64
}{{"xs", 540}, {"sm", 700}, {"md", 900}, {"lg", 1120}, {"xl", 1340}, {"2xl", 1700}}

func band(width float64) string {
	for _, b := range bands {
		if width <= b.upTo {
			return b.name
		}
	}
	return "3xl"
}

// breakpoints names the most used width of each band for the band, and any other for itself: w820.
func breakpoints(steps []blueprint.Token) []Variable {
	mostUsed := map[string]blueprint.Token{}
	for _, step := range steps {
		if width, ok := tokens.Pixels(step.Value); ok && step.UsageCount >= mostUsed[band(width)].UsageCount {
			mostUsed[band(width)] = step
		}
	}
	var all []Variable
	for _, step := range steps {
		width, ok := tokens.Pixels(step.Value)
		if !ok {
			continue
		}
		name := band(width)
		if mostUsed[name].Value != step.Value {
			name = fmt.Sprintf("w%.0f", width)
		}
		all = append(all, Variable{Namespace: Breakpoint, Key: name, Value: fmt.Sprintf("%gpx", width)})
	}
	return all
}
