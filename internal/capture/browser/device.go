package browser

import (
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/emulation"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
)

var desktopSystem = regexp.MustCompile(`Mozilla/5\.0 \([^)]*\)`)

// introduction is what a page's scripts learn of the browser. Some choose their layout by it.
func (b *Browser) introduction(phone bool) emulation.SetUserAgentOverrideParams {
	if !phone {
		return emulation.SetUserAgentOverrideParams{UserAgent: b.userAgent}
	}
	// Chrome on every Android phone gives this system.
	agent := desktopSystem.ReplaceAllString(b.userAgent, "Mozilla/5.0 (Linux; Android 10; K)")
	agent = strings.NewReplacer(gate.UserAgent, gate.PhoneUserAgent, " Safari/", " Mobile Safari/").Replace(agent)
	return emulation.SetUserAgentOverrideParams{
		UserAgent: agent, UserAgentMetadata: &emulation.UserAgentMetadata{Platform: "Android", Mobile: true},
	}
}
