// Package tech finds technology signals in stored bytes and names what they
// show. All of it is offline and deterministic, so a signal is re-checked by
// deriving it again. The rules are in rules/*.txt; docs/technologies.md gives
// their format.
package tech

import (
	"cmp"
	"slices"
	"strings"
)

// Kind says where a signal was seen.
type Kind string

// The kinds of signal.
const (
	Global    Kind = "global"    // Key is a path from the window or an element; Value its version, if it holds one
	Generator Kind = "generator" // Value is a generator tag's content
	Header    Kind = "header"    // Key is the name in lower case; Value what of its value matters
	Banner    Kind = "banner"    // Value is the start of a licence comment
	Script    Kind = "script"    // Value is a piece of JavaScript
	Style     Kind = "style"     // Value is a piece of CSS
	Service   Kind = "service"   // Key is a third party that the page calls; Value its host
	Package   Kind = "package"   // Key is a package that a public CDN is asked for; Value its version
	URL       Kind = "url"       // Value is a script's, a stylesheet's or a data call's address
	DOM       Kind = "dom"       // Key is <tag>, #id, .class, [name] or [name=value]
	Cookie    Kind = "cookie"    // Key is the name
	Storage   Kind = "storage"   // Key is a key of localStorage or sessionStorage
	Comment   Kind = "comment"   // Value is the start of an HTML comment
	Credit    Kind = "credit"    // Value is a line such as "Powered by X 1.2"
)

// kinds runs from the most to the least trusted source of a version.
var kinds = []Kind{Global, Generator, Header, Banner, Script, Style, Service, DOM, Package, URL, Cookie, Storage, Comment, Credit}

// Signal is one observation. It names no technology; Identify does.
type Signal struct {
	Kind  Kind   `json:"kind"`
	Key   string `json:"key,omitzero"`
	Value string `json:"value,omitzero"`
}

// Locator says where in its source the signal is, and is unique there.
func (s Signal) Locator() string { return string(s.Kind) + ":" + s.join("=") }

// String is one line for a reader.
func (s Signal) String() string { return string(s.Kind) + " " + s.join(": ") }

func (s Signal) join(separator string) string {
	if s.Key == "" || s.Value == "" {
		return s.Key + s.Value
	}
	return s.Key + separator + s.Value
}

// subject is the text that patterns of the signal's kind are held against.
func (s Signal) subject() string {
	switch s.Kind {
	case Header:
		return s.Key + ": " + s.Value
	case Global, Service, Package:
		return s.Key
	default:
		return s.Key + s.Value
	}
}

// maxValue bounds, in bytes, the text that a signal quotes.
const maxValue = 200

// oneLine collapses white space and cuts the text to maxValue.
func oneLine(text string) string {
	text = strings.Join(strings.Fields(text[:min(len(text), 4*maxValue)]), " ")
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), maxValue)], ""))
}

// collector gathers the signals of one source.
type collector struct {
	signals []Signal
	// used holds the patterns that have a signal already. One is evidence enough.
	used map[*pattern]bool
}

func newCollector() *collector { return &collector{used: map[*pattern]bool{}} }

func (c *collector) add(s Signal) {
	s.Key, s.Value = strings.ToValidUTF8(s.Key, ""), strings.ToValidUTF8(s.Value, "")
	c.signals = append(c.signals, s)
}

// offer keeps s if a pattern that has no signal yet matches it.
func (c *collector) offer(s Signal) (kept bool) {
	for m := range rules().matches(s.Kind, s.subject()) {
		kept = kept || !c.used[m.pattern]
		c.used[m.pattern] = true
	}
	if kept {
		c.add(s)
	}
	return kept
}

func (c *collector) sorted() []Signal {
	slices.SortFunc(c.signals, func(a, b Signal) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value))
	})
	return slices.Compact(c.signals)
}
