package blueprint

import (
	"slices"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
)

// Kind says how a record is known.
type Kind string

// The kinds of record.
const (
	Fact      Kind = "fact"
	Inference Kind = "inference"
	Gap       Kind = "observation_gap"
)

// The levels of confidence. High needs two or more facts.
const (
	High   = "high"
	Medium = "medium"
	Low    = "low"
)

// The statuses of a gap: we did not or cannot look, or something stood in the way.
const (
	NotObserved = "not_observed"
	Blocked     = "blocked"
)

// The sections that a record can belong to. Each is a key of the blueprint.
const (
	SectionScreens       = "screens"
	SectionTokens        = "design_tokens"
	SectionTech          = "tech_stack"
	SectionContent       = "content"
	SectionRequests      = "observed_requests"
	SectionBackend       = "backend"
	SectionDataModel     = "data_model"
	SectionFeatures      = "feature_map"
	SectionJourneys      = "user_journeys"
	SectionUIUX          = "uiux_rationale"
	SectionSecurity      = "security_design"
	SectionDelivery      = "delivery_topology"
	SectionNonfunctional = "nonfunctional_baseline"
	SectionVitals        = "cwv_field_sample"
	SectionCompliance    = "compliance_surfaces"
	SectionInventory     = "site_inventory"
	SectionEssence       = "essence"
)

// Refs are ids of records. The first is the record that states the citing item,
// so its kind tells whether the item is a fact, an inference or a gap.
type Refs []string

// Record is a fact, an inference or a gap. It has the keys of one kind only.
type Record struct {
	ID   string `json:"id" jsonschema:"pattern=^[A-Za-z0-9][A-Za-z0-9_.:-]*$,maxLength=120"`
	Kind Kind   `json:"kind" jsonschema:"enum=fact,enum=inference,enum=observation_gap"`
	// Section is where the record belongs. An agent's record may have none.
	Section string `json:"section,omitzero"`
	// AddedBy is the analysis file that the record came from.
	AddedBy string `json:"added_by,omitzero"`
	// Label names, in a few words, what a fact holds or what a gap lacks.
	Label   string `json:"label,omitzero"`
	LabelJA string `json:"label_ja,omitzero"`

	// Value is what Method returns for the snapshot and the Locator.
	Value jsonfile.Raw `json:"value,omitzero"`
	// SourceURL is required of a fact. A gap may have it too.
	SourceURL  string    `json:"source_url,omitzero"`
	Locator    string    `json:"locator,omitzero"`
	CapturedAt time.Time `json:"captured_at,omitzero"`
	Method     string    `json:"method,omitzero"`
	// RecordedAt is set for a fact that comes from a visit which the user recorded, and says when that began.
	RecordedAt time.Time `json:"recorded_at,omitzero"`
	// MethodRevision is left out for a method's first revision.
	MethodRevision int `json:"method_revision,omitzero" jsonschema:"minimum=1"`
	// SnapshotID names a Response or a Render; snapshot.Path gives its file.
	SnapshotID string `json:"snapshot_id,omitzero"`

	Claim        string      `json:"claim,omitzero"`
	ClaimJA      string      `json:"claim_ja,omitzero"`
	EvidenceRefs []string    `json:"evidence_refs,omitzero" jsonschema:"minItems=1"`
	Confidence   *Confidence `json:"confidence,omitzero"`

	ObservationStatus string `json:"observation_status,omitzero" jsonschema:"enum=not_observed,enum=blocked"`
	// Reason is a code such as browser-unavailable, and Detail a sentence.
	Reason          string `json:"reason,omitzero"`
	Detail          string `json:"detail,omitzero"`
	DetailJA        string `json:"detail_ja,omitzero"`
	AttemptedMethod string `json:"attempted_method,omitzero"`
	// BudgetState is "available", "spent" or "unlimited" in the toolkit's own gaps.
	BudgetState string `json:"budget_state,omitzero"`
	// URLs are all those that a gap covers, where there are several.
	URLs []string `json:"urls,omitzero"`
}

// Confidence is how far an inference can be trusted, and why.
type Confidence struct {
	Level       string `json:"level" jsonschema:"enum=high,enum=medium,enum=low"`
	Rationale   string `json:"rationale" jsonschema:"minLength=1"`
	RationaleJA string `json:"rationale_ja,omitzero"`
}

// RequiredKeys are the keys that a record of each kind must have. But for
// source_url, no record of another kind may have them.
var RequiredKeys = map[Kind][]string{
	Fact:      {"value", "source_url", "locator", "captured_at", "method", "snapshot_id"},
	Inference: {"claim", "evidence_refs", "confidence"},
	Gap:       {"observation_status", "reason", "attempted_method", "budget_state"},
}

// Revision is the revision of its method that derived a fact.
func (r *Record) Revision() int { return max(r.MethodRevision, 1) }

// SetRevision leaves the first revision unwritten, so that the hashes of folders from before revisions hold.
func (r *Record) SetRevision(revision int) {
	if r.MethodRevision = revision; revision == 1 {
		r.MethodRevision = 0
	}
}

// Sentence is the record in one line: an inference's claim, a gap's detail or a fact's label.
func (r *Record) Sentence(l lang.Lang) string {
	var sentence, fallback string
	switch r.Kind {
	case Inference:
		sentence = l.Pick(r.Claim, r.ClaimJA)
	case Gap:
		sentence, fallback = l.Pick(r.Detail, r.DetailJA), r.Reason
	case Fact:
		sentence, fallback = l.Pick(r.Label, r.LabelJA), r.Method+" "+r.Locator
	}
	if sentence == "" {
		return fallback
	}
	return sentence
}

// ExplainsMissingScreenshot reports whether r is a gap that says why a view has no picture.
func (r *Record) ExplainsMissingScreenshot() bool {
	causes := []string{snapshot.BrowserUnavailable, snapshot.RenderFailed, snapshot.PageTimeout, snapshot.DOMTooLarge, snapshot.ScreenshotSkipped}
	return r.Kind == Gap && slices.Contains(causes, r.Reason)
}
