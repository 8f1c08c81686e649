package tailwind

import (
	"slices"
	"testing"
)

func TestAnAnimationIsOneClass(t *testing.T) {
	theme := NewTheme()
	theme.Settle()
	got := theme.Utilities(Declarations{
		"animation-name": "pulse", "animation-duration": "2s", "animation-timing-function": "linear", "animation-delay": "0s", "animation-iteration-count": "infinite",
		"animation-direction": "normal", "animation-fill-mode": "none", "animation-play-state": "running", "animation-timeline": "auto", "animation-range-end": "normal",
	})
	if want := []string{"animate-[pulse_2s_linear_infinite]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
