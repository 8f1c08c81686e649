package snapshot

// SheetRef names a stored Sheet. Pages that load the same file share it.
type SheetRef struct {
	// URL is absent for a style element.
	URL  string `json:"url,omitzero"`
	Hash string `json:"hash"`
}

// Sheet is a style sheet as the browser understood it, with its imports in place and its URLs absolute.
type Sheet struct {
	Rules []Rule `json:"rules"`
	// Shorthands gives the longhands of each shorthand that the rules use.
	Shorthands map[string][]string `json:"shorthands"`
}

// Rule is a style rule, a keyframe, or an at-rule that holds descriptors, such as @font-face.
type Rule struct {
	// Selector is a selector list, a keyframe's offsets, or an at-rule's name and prelude.
	Selector string `json:"selector"`
	// Within are the at-rules around it, outermost first, such as "@media print".
	Within       []string      `json:"within"`
	Declarations []Declaration `json:"declarations"`
}

// Declaration is one property as its author wrote it.
type Declaration struct {
	Name string `json:"name"`
	// Value is empty for a longhand of a shorthand that holds var() and that the same rule partly overrides.
	Value     string `json:"value"`
	Important bool   `json:"important,omitzero"`
	// Parts are the values of a shorthand's longhands. One that holds var() has none.
	Parts []string `json:"parts,omitempty"`
}

// Sheet returns the Sheet with that hash.
func (s *Store) Sheet(hash string) (*Sheet, error) {
	v := &Sheet{}
	return v, s.decode(hash, "", v)
}
