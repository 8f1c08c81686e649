// Package robots parses and matches robots.txt as RFC 9309 defines it.
package robots

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// MaxBytes is how much of a file is read; the RFC asks for at least 500 KiB.
const MaxBytes = 1 << 20

// maxDelay keeps an absurd Crawl-delay inside what a time.Duration can hold.
const maxDelay = 86400

// Rule is one Allow or Disallow line, its pattern in canonical percent-encoding.
type Rule struct {
	Allow   bool   `json:"allow"`
	Pattern string `json:"pattern"`
}

func (r Rule) String() string {
	if r.Allow {
		return "Allow: " + r.Pattern
	}
	return "Disallow: " + r.Pattern
}

// Rules is what a robots.txt says to one crawler. The zero value allows all.
type Rules struct {
	Rules      []Rule   `json:"rules"`
	CrawlDelay float64  `json:"crawl_delay_seconds,omitzero"`
	Sitemaps   []string `json:"sitemaps"`
}

// Parse returns the rules of the groups that name agent, or else of those for *.
func Parse(text []byte, agent string) Rules {
	var (
		named, anyone                  Rules
		sitemaps                       []string
		inNamed, inAnyone, found, body bool
	)
	for _, line := range lines(text) {
		key, value := directive(line)
		switch key {
		case "user-agent":
			if body {
				inNamed, inAnyone, body = false, false, false
			}
			if value == "*" || strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "*\t") {
				inAnyone = true
			} else if token := productToken(value); token != "" && strings.EqualFold(token, agent) {
				inNamed, found = true, true
			}
		case "sitemap":
			if value != "" && !slices.Contains(sitemaps, value) {
				sitemaps = append(sitemaps, value)
			}
		case "allow", "disallow", "crawl-delay":
			// Records outside the standard must not end a group's list of agents.
			body = body || key != "crawl-delay"
			if inNamed {
				named.add(key, value)
			}
			if inAnyone {
				anyone.add(key, value)
			}
		}
	}
	if !found {
		named = anyone
	}
	named.Sitemaps = sitemaps
	return named
}

func (r *Rules) add(key, value string) {
	if key == "crawl-delay" {
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && !math.IsNaN(seconds) {
			r.CrawlDelay = max(r.CrawlDelay, min(seconds, maxDelay))
		}
	} else if value != "" {
		r.Rules = append(r.Rules, Rule{Allow: key == "allow", Pattern: canonical(value)})
	}
}

func lines(text []byte) []string {
	s := string(text[:min(len(text), MaxBytes)])
	// Even the start of a byte order mark is skipped, as Google's parser does.
	for _, b := range []string{"\xef", "\xbb", "\xbf"} {
		var ok bool
		if s, ok = strings.CutPrefix(s, b); !ok {
			break
		}
	}
	return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' || r == '\r' })
}

// misspelt holds the typos whose meaning is plain; ignoring them would fetch
// what the owner meant to forbid.
var misspelt = map[string]string{
	"useragent": "user-agent", "user agent": "user-agent", "site-map": "sitemap", "crawldelay": "crawl-delay",
	"dissallow": "disallow", "dissalow": "disallow", "disalow": "disallow", "diasllow": "disallow", "disallaw": "disallow",
}

func directive(line string) (key, value string) {
	line, _, _ = strings.Cut(line, "#")
	i := strings.IndexAny(line, ":：")
	if i >= 0 {
		key, value = line[:i], strings.TrimPrefix(strings.TrimPrefix(line[i:], ":"), "：")
	} else if fields := strings.Fields(line); len(fields) == 2 {
		key, value = fields[0], fields[1]
	}
	key = strings.ToLower(strings.TrimSpace(key))
	if meant, ok := misspelt[key]; ok {
		key = meant
	}
	return key, strings.TrimSpace(value)
}

func productToken(value string) string {
	end := strings.IndexFunc(value, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '-' && r != '_'
	})
	if end < 0 {
		return value
	}
	return value[:end]
}

// Allows decides on u by the longest matching rule, which it also returns.
func (r Rules) Allows(u *url.URL) (bool, Rule) {
	best := Rule{Allow: true}
	if u.Path == "/robots.txt" {
		return true, best
	}
	target := canonical(u.RequestURI())
	for _, rule := range r.Rules {
		wins := len(rule.Pattern) > len(best.Pattern) || len(rule.Pattern) == len(best.Pattern) && rule.Allow
		if wins && matches(rule.Pattern, target) {
			best = rule
		}
	}
	return best.Allow, best
}

// matches takes each literal part at its first occurrence, which is enough for
// patterns with only * and keeps the time linear.
func matches(pattern, target string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	// A rule spells a literal * or $ percent-encoded.
	literal := func(s string) string { return strings.ReplaceAll(strings.ReplaceAll(s, "%2A", "*"), "%24", "$") }
	target = literal(target)
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(target, literal(parts[0]))
	for i := 1; ok && i < len(parts); i++ {
		if anchored && i == len(parts)-1 {
			return strings.HasSuffix(rest, literal(parts[i]))
		}
		_, rest, ok = strings.Cut(rest, literal(parts[i]))
	}
	return ok && (!anchored || rest == "")
}

// canonical spells a path as section 2.2.2 compares it: unreserved characters
// bare, and everything that a URL cannot hold percent-encoded in upper case.
func canonical(s string) string {
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped, i = byte(n), true, i+2
			}
		}
		unreserved := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || strings.IndexByte("-._~", c) >= 0
		if unreserved || !escaped && strings.IndexByte(":/?#[]@!$&'()*+,;=%", c) >= 0 {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
	return b.String()
}
