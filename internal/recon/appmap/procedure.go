package appmap

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
)

var proofTexts = map[ProofKind]string{
	Answered: "the server accepted %s",
	AtURL:    "the address is %s",
	Titled:   `the title is "%s"`,
	TitleHas: `the title has "%s"`,
	Says:     `the page says "%s"`,
	Holds:    `holds "%s"`,
}

// cell writes a proof for a table.
func (p Proof) cell() string {
	switch p.Kind {
	case Visible:
		return markdown.CodeCell(p.Locator) + " is visible"
	case Gone:
		return markdown.CodeCell(p.Locator) + " is gone"
	case Holds:
		if p.Locator == "" {
			return "the field kept it"
		}
		return markdown.CodeCell(p.Locator) + " " + text(fmt.Sprintf(proofTexts[Holds], p.Value))
	case Answered, AtURL:
		return fmt.Sprintf(proofTexts[p.Kind], markdown.CodeCell(p.Value))
	}
	return text(fmt.Sprintf(proofTexts[p.Kind], p.Value))
}

// procedure writes steps as a table, in their order.
func (d *document) procedure(heading string, steps []Step) {
	n := 0
	table(d, heading, "#|Stage|Action|Locator|Value|Shown By", "No test can repeat it: its page was reached by an address that differs on each instance.", steps, func(s Step) []string {
		n++
		action := string(s.Action)
		if s.OutOfReach {
			action += " (by script)"
		}
		if s.Password {
			s.Value = "(a password)"
		}
		var proofs []string
		for _, p := range s.Proof {
			proofs = append(proofs, p.cell())
		}
		return []string{strconv.Itoa(n), s.Stage, action, markdown.CodeCell(s.Locator), text(s.Value), strings.Join(proofs, "; ")}
	})
}

func (d *document) procedures(flows []Workflow) {
	for _, w := range flows {
		heading := "#### " + w.ID + ": " + text(w.Name)
		if len(w.Needs) > 0 {
			heading += "\n\nIt uses the records of " + strings.Join(w.Needs, ", ") + "."
		}
		if w.Replay != nil {
			heading += "\n\n" + text(w.Replay.Sentence())
		}
		d.procedure(heading, w.Procedure)
	}
}

// Sentence says how the replay ended.
func (r *Replay) Sentence() string {
	switch r.Status {
	case Failed:
		return fmt.Sprintf("Its replay failed at step %d: %s.", r.Step, r.Reason)
	case NotRun:
		return "It was not replayed: " + r.Reason + "."
	case Passed:
	}
	return "Its replay passed."
}

// Sentence says what the proof expects.
func (p Proof) Sentence() string {
	switch p.Kind {
	case Visible:
		return p.Locator + " is visible"
	case Gone:
		return p.Locator + " is gone"
	default:
		return strings.TrimSpace(p.Locator + " " + fmt.Sprintf(proofTexts[p.Kind], p.Value))
	}
}
