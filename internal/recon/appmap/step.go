package appmap

import (
	"fmt"
	"strings"
)

// Action is what a step does.
type Action string

// The actions.
const (
	Open   Action = "open"
	Click  Action = "click"
	Fill   Action = "fill"
	Check  Action = "check"
	Select Action = "select"
	Upload Action = "upload"
	// Leave takes the focus off a field, so that the page derives another from it.
	Leave Action = "leave"
	// Enter strikes that key, and Submit sends a form that has neither a button nor a field for it.
	Enter  Action = "enter"
	Submit Action = "submit"
)

// Step is one thing that the run did, as a test can repeat it.
type Step struct {
	// Stage is the one of its workflow's Steps that it belongs to.
	Stage  string `json:"stage,omitzero"`
	Action Action `json:"action" jsonschema:"enum=open,enum=click,enum=fill,enum=check,enum=select,enum=upload,enum=leave,enum=enter,enum=submit"`
	Target
	// Value is the address, the text, the option's label or the file's name. A password has none.
	Value    string `json:"value,omitzero"`
	Password bool   `json:"password,omitzero"`
	// OutOfReach says that the element was hidden or covered, so that a script did it.
	OutOfReach bool `json:"out_of_reach,omitzero"`
	// Proof is what showed that it worked.
	Proof []Proof `json:"proof"`
	// Landing is the path that the tab showed afterwards, if the step waited for that.
	Landing string `json:"-"`
}

// Target is an element, as Playwright finds it.
type Target struct {
	// Locator is an expression such as getByRole('button', { name: 'Save' }).
	Locator string `json:"locator,omitzero"`
	// Parsed is the same, for writing it with other values.
	Parsed *Locator `json:"-"`
}

// ProofKind is what a Proof looks at.
type ProofKind string

// The kinds of proof. In an address, * stands for an id.
const (
	// Answered is a request, as "POST /items", that the server did not turn down.
	Answered ProofKind = "request"
	AtURL    ProofKind = "url"
	// Titled is the whole title, and TitleHas a part of it.
	Titled   ProofKind = "title"
	TitleHas ProofKind = "title_part"
	Visible  ProofKind = "visible"
	Gone     ProofKind = "gone"
	// Says is a text anywhere on the page, and Holds one in a field.
	Says  ProofKind = "text"
	Holds ProofKind = "value"
)

// Proof is something that was seen to be so.
type Proof struct {
	Kind ProofKind `json:"kind" jsonschema:"enum=request,enum=url,enum=title,enum=title_part,enum=visible,enum=gone,enum=text,enum=value"`
	Target
	Value string `json:"value,omitzero"`
}

// Owner returns the workflow whose record an address belongs to most nearly, or nil.
func (w *WorkflowMap) Owner(path string) (owner *Workflow) {
	for i := range w.Workflows {
		if flow := &w.Workflows[i]; Under(path, flow.Root) && (owner == nil || len(flow.Root) > len(owner.Root)) {
			owner = flow
		}
	}
	return owner
}

// Needs returns the workflows whose records steps open, or name without typing them in.
func (w *WorkflowMap) Needs(steps []Step) (needed []*Workflow) {
	opened := map[*Workflow]bool{}
	var typed, named strings.Builder
	for _, s := range steps {
		if owner := w.Owner(s.Value); s.Action == Open && owner != nil {
			opened[owner], s.Value = true, strings.TrimPrefix(s.Value, owner.Root)
		} else if s.Action == Fill || s.Action == Upload {
			fmt.Fprintln(&typed, s.Value)
		}
		fmt.Fprintln(&named, s.Value, s.Locator)
		for _, p := range s.Proof {
			fmt.Fprintln(&named, p.Value, p.Locator)
		}
	}
	for i := range w.Workflows {
		flow := &w.Workflows[i]
		if opened[flow] || (strings.Contains(named.String(), flow.Stamp) && !strings.Contains(typed.String(), flow.Stamp)) {
			needed = append(needed, flow)
		}
	}
	return needed
}
