package infer

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

// propertyNames match custom properties that name a role. They allow a vendor's
// prefix and a shade, and no more: --text-primary and --primary-hover are other colours.
var propertyNames = func() map[string]*regexp.Regexp {
	names := map[string]*regexp.Regexp{}
	for role, words := range map[string]string{
		"primary": "primary|brand|accent|main-color|key-color|theme-color|color-main|color-key|brand-primary|primary-fg",
		"surface": "surface|card|card-bg|card-background|panel",
		"text":    "text|foreground|body-color|text-primary|fg",
		"muted":   "muted|text-muted|muted-foreground|text-secondary|secondary-text|fg-muted|text-2",
		"border":  "border|divider",
		"link":    "link",
		"success": "success|positive",
		"warning": "warning|warn",
		"danger":  "danger|error|destructive|negative",
	} {
		names[role] = regexp.MustCompile(`^((?:[a-z]+-){0,3}?)(?:` + words + `)(?:-colou?r)?(?:-(?:default|base|main|1|500|600))?$`)
	}
	return names
}()

var (
	// partOfSomething are prefixes which show that a property is about one part, not the site.
	partOfSomething = regexp.MustCompile(`(^|-)(text|txt|font|fg|foreground|on|bg|background|border|btn|button|code|icon|nav|navbar|sidebar|header|footer|input|form|table|hover|active|focus|inverse|dark|light|shadow|docsearch|swiper|admin|toastify|muted|secondary|primary|accent|card|popover)-`)
	separators      = regexp.MustCompile(`[-_]+`)
	hump            = regexp.MustCompile(`([a-z])([A-Z])`) // primaryColor
	hslChannels     = regexp.MustCompile(`^[\d.]+(deg)?,? [\d.]+%,? [\d.]+%$`)
	rgbChannels     = regexp.MustCompile(`^\d+[, ]+\d+[, ]+\d+$`)
)

// propertyColor also reads the bare channels that Tailwind and shadcn/ui themes hold.
func propertyColor(value string) (observe.Color, bool) {
	switch {
	case hslChannels.MatchString(value):
		value = "hsl(" + value + ")"
	case rgbChannels.MatchString(value):
		value = "rgb(" + value + ")"
	}
	c, ok := observe.ParseColor(value)
	return c, ok && c.A > 0
}

func (t *theme) readDeclarations(f observe.Fact[map[string]string]) {
	for name, value := range f.Value {
		c, ok := propertyColor(value)
		if !ok {
			continue
		}
		plain := separators.ReplaceAllString(strings.ToLower(hump.ReplaceAllString(strings.TrimLeft(name, "-"), "$1-$2")), "-")
		for role, pattern := range propertyNames {
			if m := pattern.FindStringSubmatch(plain); m != nil && !partOfSomething.MatchString(m[1]) {
				s := t.swatch(c.Hex())
				if old, known := s.declared[role]; !known || len(name) < len(old.name) || len(name) == len(old.name) && name < old.name {
					s.declared[role] = declaration{name, f.ID}
				}
			}
		}
	}
}
