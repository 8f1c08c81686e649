package blueprint

import (
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/lang"
)

// Nonfunctional is the baseline that a rebuild should meet.
type Nonfunctional struct {
	Pages         []PageWeight `json:"pages"`
	Performance   []Finding    `json:"performance"`
	Accessibility []Finding    `json:"accessibility"`
}

// PageWeight is what loading one screen took. What the gate refused is not in it.
type PageWeight struct {
	ScreenID string   `json:"screen_id"`
	TTFBMS   float64  `json:"ttfb_ms"`
	Protocol string   `json:"protocol,omitzero"`
	Total    Weight   `json:"total"`
	ByKind   []Weight `json:"by_kind"`
	Refs     Refs     `json:"refs"`
}

// Weight counts requests, and their bytes after and before decompression.
type Weight struct {
	Kind      string `json:"kind,omitzero"`
	Requests  int    `json:"requests"`
	Bytes     int64  `json:"bytes"`
	WireBytes int64  `json:"wire_bytes"`
}

// WebVitals holds lab values only. Gaps covers field data and INP.
type WebVitals struct {
	Lab  []LabVitals `json:"lab"`
	Gaps Refs        `json:"gaps"`
}

// LabVitals come from a replay out of the snapshots, with no network delay.
type LabVitals struct {
	ScreenID   string  `json:"screen_id"`
	View       string  `json:"view"`
	LCPMS      float64 `json:"lcp_ms"`
	LCPElement string  `json:"lcp_element,omitzero"`
	CLS        float64 `json:"cls"`
	Refs       Refs    `json:"refs"`
}

// Compliance is what a privacy or legal review would look at.
type Compliance struct {
	// Findings covers the consent banner and the privacy, terms and 特定商取引法 pages.
	Findings     []Finding `json:"findings"`
	ThirdParties []Host    `json:"third_parties"`
	Cookies      []Cookie  `json:"cookies"`
}

// Cookie is a cookie's name and flags. Its value is stored nowhere.
type Cookie struct {
	Name string `json:"name"`
	// SetBy is "server" or "script". A script's flags are not known.
	SetBy      string `json:"set_by"`
	Secure     bool   `json:"secure,omitzero"`
	HTTPOnly   bool   `json:"http_only,omitzero"`
	SameSite   string `json:"same_site,omitzero"`
	Persistent bool   `json:"persistent,omitzero"`
	Refs       Refs   `json:"refs,omitzero"`
}

// Inventory lists every discovered URL, as the manifest does.
type Inventory struct {
	Pages     []Page           `json:"pages"`
	Templates []Template       `json:"templates"`
	Pending   []coverage.Entry `json:"pending"`
	Excluded  []coverage.Entry `json:"excluded"`
	// Gaps are the ids of the gaps about pages and files that were not seen.
	Gaps Refs `json:"gaps"`
}

// Page is an extracted page: a screen, or one that names its representative's URL.
type Page struct {
	URL            string `json:"url"`
	Title          string `json:"title"`
	TemplateID     string `json:"template_id"`
	ScreenID       string `json:"screen_id,omitzero"`
	Representative string `json:"representative,omitzero"`
	// SameAs is set for a second address of a page, such as /index.html for /. No count includes it.
	SameAs string `json:"same_as,omitzero"`
	Refs   Refs   `json:"refs"`
}

// Template is a group of pages with one layout.
type Template struct {
	ID        string `json:"template_id"`
	Pattern   string `json:"pattern"`
	ScreenID  string `json:"screen_id"`
	PageCount int    `json:"page_count"`
}

// Essence is what the site is for. Each part quotes the site, or cites a gap
// until an agent fills it.
type Essence struct {
	JobToBeDone      []Finding `json:"job_to_be_done"`
	Audience         []Finding `json:"audience"`
	ValueProposition []Finding `json:"value_proposition"`
	KeyMessages      []Finding `json:"key_messages"`
	Tone             []Finding `json:"tone"`
	Positioning      []Finding `json:"positioning"`
}

// EssencePart is one part of an Essence, with its JSON key and its name for readers.
type EssencePart struct {
	Key      string
	Label    lang.ID
	Findings *[]Finding
}

// Parts lists the six parts in reading order.
func (e *Essence) Parts() []EssencePart {
	return []EssencePart{
		{"job_to_be_done", "essence.job-to-be-done", &e.JobToBeDone},
		{"audience", "essence.audience", &e.Audience},
		{"value_proposition", "essence.value-proposition", &e.ValueProposition},
		{"key_messages", "essence.key-messages", &e.KeyMessages},
		{"tone", "essence.tone", &e.Tone},
		{"positioning", "essence.positioning", &e.Positioning},
	}
}
