package blueprint

// Analysis is a file of analysis/: records, and the sections that cite them.
// Its items are added to the extraction's. An entity, a technology or a feature
// with a name that is already there takes the earlier one's place.
type Analysis struct {
	SchemaVersion      string         `json:"schema_version,omitzero"`
	Records            []Record       `json:"records"`
	TechStack          *TechStack     `json:"tech_stack,omitzero"`
	Backend            []Finding      `json:"backend,omitzero"`
	DataModel          *DataModel     `json:"data_model,omitzero"`
	FeatureMap         []Feature      `json:"feature_map,omitzero"`
	UserJourneys       []Journey      `json:"user_journeys,omitzero"`
	UIUXRationale      []Finding      `json:"uiux_rationale,omitzero"`
	SecurityDesign     []Finding      `json:"security_design,omitzero"`
	DeliveryTopology   *Topology      `json:"delivery_topology,omitzero"`
	Nonfunctional      *Nonfunctional `json:"nonfunctional_baseline,omitzero"`
	ComplianceSurfaces *Compliance    `json:"compliance_surfaces,omitzero"`
	Essence            *Essence       `json:"essence,omitzero"`
}
