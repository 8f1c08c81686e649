// Package finding holds what a comparison finds wrong, and groups it by cause.
package finding

import "github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"

// Part is one of the questions that the score asks.
type Part string

// The parts.
const (
	Looks    Part = "looks"
	Controls Part = "controls"
	Pages    Part = "pages"
	Links    Part = "links"
	Words    Part = "words"
)

// Parts lists them in the order of the report.
var Parts = []Part{Looks, Controls, Pages, Links, Words}

// Place is where something was found. A page that is no screen has only a Path.
type Place struct{ ScreenID, Path, View string }

// Finding is one fault in one place. Its Cost is in points of its part, until the score is made up.
type Finding struct {
	looks.Fault
	Place
	Part Part
	// Gravity is 1 for a fault that must keep the score under 90 however much else is right, and 0 for most.
	Gravity float64
}

// Kind says what a change, or something that was not compared, is about.
type Kind string

// The kinds.
const (
	Page       Kind = "page"
	Technology Kind = "technology"
	Token      Kind = "token"
	Endpoint   Kind = "endpoint"
	Field      Kind = "field"
	Header     Kind = "security_header"
	Screen     Kind = "screen"
	Text       Kind = "text"
	Control    Kind = "control"
	Link       Kind = "link"
)

// NotCompared is something that one side did not see.
type NotCompared struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// The reasons that lie with the blueprint, and not with the rebuild or the load policy.
const (
	NoScreenshot = "no-screenshot"
	// NotReplayed is for a page whose snapshots do not show it as it was.
	NotReplayed = "not-replayed"
	// NothingShown is for a control that shows nothing in the original either.
	NothingShown = "nothing-shown"
	// OriginalUnseen is for a broken link of the original's own, which the blueprint never followed.
	OriginalUnseen = "original-unseen"
	// NavigationUnseen is for such a link in the navigation.
	NavigationUnseen = "navigation-unseen"
	// NeitherSeen is for a link of the original's own that the load policy left out here too.
	NeitherSeen = "neither-seen"
)
