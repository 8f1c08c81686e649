// Package blueprint holds the types of extraction.json, analysis/*.json and
// blueprint.json. Records say what is known and why; sections arrange it for
// readers and cite records by id.
//
// A sentence that the toolkit writes has its Japanese form beside it, in a key
// that ends in _ja, so that no file depends on the reader's language.
package blueprint

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// The names in an output folder.
const (
	File           = "blueprint.json"
	ExtractionFile = "extraction.json"
	AnalysisFolder = "analysis"
)

// The notice that every document carries.
var (
	Notice   = lang.English.T("notice.reference-only")
	NoticeJA = lang.Japanese.T("notice.reference-only")
)

// Extraction is all that is derived from the snapshots with no model.
type Extraction struct {
	SchemaVersion string  `json:"schema_version"`
	Site          Site    `json:"site"`
	Product       Product `json:"product,omitzero"`
	// Screens begins with the entry page.
	Screens            []Screen      `json:"screens"`
	ScreenFlow         []Transition  `json:"screen_flow"`
	DesignTokens       DesignTokens  `json:"design_tokens"`
	TechStack          TechStack     `json:"tech_stack"`
	Content            []PageContent `json:"content"`
	ObservedRequests   []Request     `json:"observed_requests"`
	API                API           `json:"api,omitzero"`
	Login              *Login        `json:"login,omitzero"`
	Backend            []Finding     `json:"backend"`
	DataModel          DataModel     `json:"data_model"`
	FeatureMap         []Feature     `json:"feature_map"`
	UserJourneys       []Journey     `json:"user_journeys"`
	UIUXRationale      []Finding     `json:"uiux_rationale"`
	SecurityDesign     []Finding     `json:"security_design"`
	DeliveryTopology   Topology      `json:"delivery_topology"`
	Nonfunctional      Nonfunctional `json:"nonfunctional_baseline"`
	CWVFieldSample     WebVitals     `json:"cwv_field_sample"`
	ComplianceSurfaces Compliance    `json:"compliance_surfaces"`
	SiteInventory      Inventory     `json:"site_inventory"`
	Essence            Essence       `json:"essence"`
	Records            []Record      `json:"records"`
}

// Site says what was visited, and on which terms.
type Site struct {
	URL         string `json:"url"`
	Origin      string `json:"origin"`
	Title       string `json:"title"`
	Description string `json:"description,omitzero"`
	// Language is the declared one or, failing that, the inferred one.
	Language string `json:"language,omitzero"`
	// CapturedAt is when the entry page was fetched.
	CapturedAt time.Time       `json:"captured_at"`
	Browser    string          `json:"browser,omitzero"`
	Profile    authz.Profile   `json:"crawl_profile"`
	Assets     authz.Assets    `json:"assets"`
	Overrides  authz.Overrides `json:"overrides"`
	// Demo marks the built-in demo app, which runs only under extract-blueprint --demo.
	Demo bool `json:"demo,omitzero"`
	Refs Refs `json:"refs"`
}

// Blueprint is an extraction with the agents' analysis merged in.
type Blueprint struct {
	// DraftHash is the SHA-256 of the rest of the file in the form of RFC 8785.
	DraftHash string `json:"draft_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	Notice    string `json:"notice"`
	NoticeJA  string `json:"notice_ja"`
	// AnalysisFiles are the merged files, relative to the output folder.
	AnalysisFiles []string `json:"analysis_files"`
	Extraction
}

// Seal makes the blueprint of x, into which analysisFiles were merged.
// Commands get theirs from audit.Merge.
func Seal(x *Extraction, analysisFiles []string) (*Blueprint, error) {
	b := &Blueprint{Notice: Notice, NoticeJA: NoticeJA, AnalysisFiles: analysisFiles, Extraction: *x}
	data, err := jsonfile.Compact(b)
	if err != nil {
		return nil, err
	}
	b.DraftHash, err = DraftHash(data)
	return b, err
}

// DraftHash computes the draft_hash that the bytes of a blueprint.json should
// hold. Every other key counts, known or not; white space and key order do not.
func DraftHash(blueprintJSON []byte) (string, error) {
	var keys map[string]jsonfile.Raw
	if err := jsonfile.Decode(blueprintJSON, "", &keys); err != nil {
		return "", err
	}
	delete(keys, "draft_hash")
	canonical, err := jsonfile.Canonical(keys)
	return snapshot.Hash(canonical), err
}

// Write replaces the file at path with b.
func (b *Blueprint) Write(path string) error { return jsonfile.Write(path, b) }

// ReadExtraction reads an extraction.json.
func ReadExtraction(path string) (*Extraction, error) {
	x := &Extraction{}
	if err := jsonfile.Read(path, "extraction", x); err != nil {
		return nil, err
	}
	return x, nil
}

// Write replaces the file at path with x.
func (x *Extraction) Write(path string) error { return jsonfile.Write(path, x) }

// Index returns the records by id.
func (x *Extraction) Index() map[string]*Record {
	index := make(map[string]*Record, len(x.Records))
	for i := range x.Records {
		index[x.Records[i].ID] = &x.Records[i]
	}
	return index
}
