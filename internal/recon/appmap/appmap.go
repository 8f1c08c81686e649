// Package appmap is the map of an app that test-planning agents read, as JSON
// and as Markdown.
package appmap

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
)

// The names in an output folder.
const (
	MarkdownFile  = "01_recon_data.md"
	JSONFile      = "01_recon_data.json"
	ScreenshotDir = "screenshots"
)

// How a run ended.
const (
	Complete      = "complete"
	LoginRequired = "login_required"
	LoginFailed   = "login_failed"
	SessionLost   = "session_lost"
	Stopped       = "stopped"
)

// How a page was found.
const (
	ByLink   = "link_bfs"
	ByForm   = "form_submit"
	ByButton = "button_click"
)

// How sure it is that a record exists.
const (
	Shown     = "shown"
	Sent      = "sent"
	InBrowser = "browser"
)

// Map is 01_recon_data.json. Paths are relative to the target's origin.
type Map struct {
	SchemaVersion string    `json:"schema_version"`
	GeneratedAt   time.Time `json:"generated_at"`
	Target        string    `json:"target"`
	Status        string    `json:"status" jsonschema:"enum=complete,enum=login_required,enum=session_lost,enum=stopped"`
	// StatusDetail says why a run is not complete.
	StatusDetail string `json:"status_detail,omitzero"`
	Hash         string `json:"recon_hash" jsonschema:"pattern=^[0-9a-f]{8}$"`
	OwnSite      bool   `json:"own_site"`
	Interact     bool   `json:"interact"`

	Pages      []Page      `json:"pages"`
	Context    Context     `json:"app_context"`
	Workflow   WorkflowMap `json:"workflow_map"`
	Created    []Record    `json:"created_records"`
	Skipped    []Omission  `json:"skipped"`
	Unreached  []Omission  `json:"undiscovered_routes"`
	Unvisited  []Omission  `json:"not_visited"`
	Statistics Statistics  `json:"statistics"`
}

// Page is one address of the app.
type Page struct {
	ID         string `json:"id" jsonschema:"pattern=^P-[0-9]{3\\,}$"`
	URL        string `json:"url"`
	Path       string `json:"path"`
	Title      string `json:"title"`
	Parent     string `json:"parent,omitzero"`
	Depth      int    `json:"depth"`
	Discovery  string `json:"discovery" jsonschema:"enum=link_bfs,enum=form_submit,enum=button_click"`
	Screenshot string `json:"screenshot,omitzero"`
	// Snapshot is the first lines of the accessibility tree.
	Snapshot []string `json:"snapshot"`
	// ElementCount exceeds the length of Elements only on a page with more than are listed.
	ElementCount int       `json:"element_count"`
	Elements     []Element `json:"elements"`
	Forms        []Form    `json:"forms"`
	// Way is how a test gets to the page, with the proof that it did. It is empty if no test can.
	Way []Step `json:"way,omitzero"`
}

// Element is an interactive element.
type Element struct {
	Ref string `json:"ref" jsonschema:"pattern=^E-[0-9]{3\\,}$"`
	// Type is one of the specification's seven; Role is the ARIA role that getByRole takes.
	Type        string            `json:"type" jsonschema:"enum=link,enum=button,enum=textbox,enum=checkbox,enum=radio,enum=combobox,enum=slider"`
	Role        string            `json:"role"`
	Name        string            `json:"name"`
	Attributes  map[string]string `json:"attributes"`
	TestID      string            `json:"data_testid,omitzero"`
	Selector    string            `json:"css_selector"`
	Locator     string            `json:"locator,omitzero"`
	Destination string            `json:"destination,omitzero"`
	Notes       []string          `json:"notes"`
}

// Form is a form element, or fields that work as one; those have no action or method.
type Form struct {
	ID       string  `json:"id" jsonschema:"pattern=^F-[0-9]{3\\,}$"`
	Action   string  `json:"action,omitzero"`
	Method   string  `json:"method,omitzero"`
	Selector string  `json:"css_selector"`
	Fields   []Field `json:"fields"`
	// OpenedBy names the click without which the form is not on the page.
	OpenedBy string `json:"opened_by,omitzero"`
	// Button is the ref of the element that sends it.
	Button string `json:"button,omitzero"`
}

// Field is a form's field. Its value is never recorded.
type Field struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Label    string   `json:"label,omitzero"`
	Required bool     `json:"required,omitzero"`
	Options  []string `json:"options,omitzero"`
	// Refs are its elements, of which a group of choices has several and a field out of sight none.
	Refs []string `json:"refs,omitzero"`
	// Locator finds the first of them.
	Locator string `json:"locator,omitzero"`
}

// Context is what holds for the app as a whole.
type Context struct {
	Authentication Authentication `json:"authentication"`
	Resources      []Resource     `json:"resources"`
	Navigation     []Structure    `json:"navigation"`
	Observations   []string       `json:"key_observations"`
}

// Authentication is how the app lets users in.
type Authentication struct {
	// Required is true if a page that was asked for demanded a login, or the run logged in.
	Required   bool   `json:"required"`
	Method     string `json:"method" jsonschema:"enum=form-login,enum=oauth,enum=none,enum=manual"`
	LoginURL   string `json:"login_url,omitzero"`
	AfterLogin string `json:"after_login,omitzero"`
	// Procedure is how the run logged in.
	Procedure []Step `json:"procedure,omitzero"`
	// InMemory says that a reload logs out, and Unsaved that cookies and localStorage do not hold the session.
	InMemory bool `json:"in_memory,omitzero"`
	Unsaved  bool `json:"-"`
}

// Resource is a kind of record that the app manages.
type Resource struct {
	Name      string   `json:"name"`
	Pages     []string `json:"crud_pages"`
	DependsOn []string `json:"depends_on"`
	Notes     string   `json:"notes"`
}

// Structure is one kind of navigation. Pages is empty where it was not seen.
type Structure struct {
	Kind   string   `json:"kind" jsonschema:"enum=sidebar,enum=tabs,enum=breadcrumb,enum=header,enum=navigation,enum=footer,enum=pagination"`
	Pages  []string `json:"pages"`
	Labels []string `json:"labels"`
}

// WorkflowMap is where links and actions lead.
type WorkflowMap struct {
	Transitions []Transition `json:"transitions"`
	Routes      []Route      `json:"dynamic_routes"`
	Workflows   []Workflow   `json:"workflows"`
}

// Transition is an action that was carried out, and where it led.
type Transition struct {
	From     string `json:"from_page"`
	FromPath string `json:"from_path"`
	Trigger  string `json:"trigger"`
	Action   string `json:"action_type" jsonschema:"enum=form_submit,enum=button_click"`
	To       string `json:"to_page"`
	ToPath   string `json:"to_path"`
	Created  string `json:"data_created,omitzero"`
}

// Route is a pattern of addresses.
type Route struct {
	Pattern string `json:"pattern"`
	Example string `json:"example"`
	Via     string `json:"discovered_via"`
}

// Workflow is a series of steps on one resource.
type Workflow struct {
	ID    string   `json:"id" jsonschema:"pattern=^WF-[0-9]{3\\,}$"`
	Name  string   `json:"name"`
	Steps []string `json:"steps"`
	Pages []string `json:"pages"`
	// Procedure is what was done, in order.
	Procedure []Step `json:"procedure,omitzero"`
	// Needs are the workflows whose records it uses.
	Needs []string `json:"needs,omitzero"`
	// Resource is what it created. Stamp stands in what was typed, and the record's addresses start with Root.
	Resource string `json:"resource,omitzero"`
	Stamp    string `json:"stamp,omitzero"`
	Root     string `json:"record_path,omitzero"`
	// RootPattern is Root with * for each id.
	RootPattern string `json:"-"`
	// Replay is set if tests were asked for.
	Replay *Replay `json:"replay,omitzero"`
}

// ReplayStatus is how the second pass through a workflow ended.
type ReplayStatus string

// The statuses.
const (
	Passed ReplayStatus = "passed"
	Failed ReplayStatus = "failed"
	NotRun ReplayStatus = "not_run"
)

// Replay is what came of repeating a workflow's steps with new values, as its test will.
type Replay struct {
	Status ReplayStatus `json:"status" jsonschema:"enum=passed,enum=failed,enum=not_run"`
	// Step is the one of the Procedure that failed, counted from 1.
	Step   int    `json:"step,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// Record is something that the run created, or may have.
type Record struct {
	Resource string `json:"resource"`
	// Value is what was typed, to search for.
	Value string `json:"value"`
	Path  string `json:"path,omitzero"`
	Via   string `json:"created_via"`
	// Evidence is "shown" if the app showed the value afterwards, "sent" if only
	// the request was seen, and "browser" if no request carried it.
	Evidence string `json:"evidence" jsonschema:"enum=shown,enum=sent,enum=browser"`
	// Sent are the values that the requests which made it held, without the empty ones.
	Sent []Value `json:"sent,omitzero"`
}

// Value is one field of a request.
type Value struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Omission is something that was not done or not seen, with the reason.
type Omission struct {
	Page   string `json:"page,omitzero"`
	Target string `json:"target"`
	Reason string `json:"reason"`
}

// Statistics count the listed elements of all pages.
type Statistics struct {
	Pages      int `json:"pages"`
	Elements   int `json:"interactive_elements"`
	Links      int `json:"links"`
	Buttons    int `json:"buttons"`
	Forms      int `json:"forms"`
	TextInputs int `json:"text_inputs"`
	Selects    int `json:"selects"`
	Checkboxes int `json:"checkboxes"`
}

// ID is the nth id of a series such as "P".
func ID(series string, n int) string { return fmt.Sprintf("%s-%03d", series, n) }

// Tally sets the statistics and the hash from the pages.
func (m *Map) Tally() {
	s, types := Statistics{Pages: len(m.Pages)}, map[string]int{}
	var lines []string
	for _, p := range m.Pages {
		lines = append(lines, fmt.Sprintf("%s\t%d\n", p.URL, p.ElementCount))
		s.Elements += len(p.Elements)
		s.Forms += len(p.Forms)
		for _, e := range p.Elements {
			types[e.Type]++
		}
	}
	s.Links, s.Buttons, s.TextInputs, s.Selects, s.Checkboxes = types["link"], types["button"], types["textbox"], types["combobox"], types["checkbox"]
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "")))
	m.Statistics, m.Hash = s, hex.EncodeToString(sum[:4])
}
