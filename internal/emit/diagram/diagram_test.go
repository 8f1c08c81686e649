package diagram

import (
	"strings"
	"testing"
)

func TestWrapKeepsWordsWhole(t *testing.T) {
	for text, want := range map[string]string{
		"/works/nishinomiya-rooftop-waterproofing-fire-insurance": "/works/nishinomiya-rooftop-|waterproofing-fire-insurance",
		"OpeningHoursSpecificationOfTheCompany":                   "OpeningHoursSpecificationOfThe|Company",
		"The site offers a way to subscribe":                      "The site offers a way to|subscribe",
		"donaudampfschifffahrtsgesellschaft":                      "donaudampfschifffahrtsgesells…",
		"スクリプトがページをブラウザで組み立てます。":                                  "スクリプトがページをブラウザで|組み立てます。",
	} {
		if got := strings.Join(wrap(text), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
