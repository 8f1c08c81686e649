package anchor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// Round is what an agent reports at the end of a round.
type Round struct {
	// OriginalGoal may be left out once the folder has a goal.
	OriginalGoal string   `json:"original_goal"`
	Delta        *string  `json:"delta_from_original"`
	Directive    *string  `json:"merged_directive_for_next"`
	OpenIssues   []string `json:"open_issues"`
	Done         bool     `json:"done"`
	// These are computed. A round that was copied from the log may carry them.
	GoalHash      jsonfile.Raw `json:"original_goal_hash"`
	Number        jsonfile.Raw `json:"round"`
	At            jsonfile.Raw `json:"at"`
	SchemaVersion jsonfile.Raw `json:"schema_version"`
}

// Progress is the state of a skill's loop: SKILL-progress.json.
type Progress struct {
	SchemaVersion string `json:"schema_version"`
	Skill         string `json:"skill"`
	OriginalGoal  string `json:"original_goal"`
	GoalHash      string `json:"original_goal_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	Round         int    `json:"round" jsonschema:"minimum=1"`
	MaxRounds     int    `json:"max_rounds"`
	// Status is exhausted once the last round has ended with the goal unmet.
	Status     string    `json:"status" jsonschema:"enum=in_progress,enum=done,enum=exhausted"`
	Directive  string    `json:"merged_directive_for_next"`
	OpenIssues []string  `json:"open_issues"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// ReadRound reads a round from a file, or from stdin for "-".
func ReadRound(path string) (*Round, error) {
	data, err := textfile.Read(path, maxBytes/(2*MaxRounds))
	if err != nil {
		return nil, err
	}
	return ParseRound(data)
}

// ParseRound reads a round as an agent or a person typed it.
func ParseRound(data []byte) (*Round, error) {
	r := &Round{}
	switch err := plainjson.DecodeTyped(data, r); {
	case err != nil:
		return nil, err
	case r.Delta == nil:
		return nil, errors.New("delta_from_original is missing")
	case r.Directive == nil:
		return nil, errors.New("merged_directive_for_next is missing")
	case r.OriginalGoal != "" && strings.TrimSpace(r.OriginalGoal) == "":
		return nil, errNoGoalText
	}
	return r, nil
}

// Append adds a round to the log and brings the progress file up to date. Past
// MaxRounds it records the round's open issues there, and fails.
func Append(log string, r *Round, now time.Time) (*Status, error) {
	unlock, err := lock(log)
	if err != nil {
		return nil, err
	}
	defer unlock()

	text, lines, err := read(log)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, command.Hint(err, startHint)
	}
	bound, err := goalFor(log, lines)
	goal := cmp.Or(bound, r.OriginalGoal)
	switch {
	case err != nil:
		return nil, command.Hint(err, startHint)
	case goal == "":
		return nil, command.Hint(errors.New("original_goal is missing, and no goal is set yet"), "add it to the round, or run validate-anchor --start --goal TEXT")
	case r.OriginalGoal != "" && r.OriginalGoal != goal:
		return nil, command.Hint(fmt.Errorf("the round's original_goal has drifted from %q", goal), "leave original_goal out; %s", startHint)
	}

	now = now.UTC().Truncate(time.Second)
	progress := r.progress(log, goal, len(lines)+1, now)
	if len(lines) >= MaxRounds {
		if err := jsonfile.Write(progressFile(log), progress); err != nil {
			return nil, err
		}
		return nil, command.Hint(fmt.Errorf("all %d rounds are used, so this one is refused", MaxRounds), "stop, and report the open issues in %s", progressFile(log))
	}
	line := Line{SchemaVersion: jsonfile.SchemaVersion, Round: progress.Round, At: now, OriginalGoal: goal, GoalHash: Hash(goal), OpenIssues: r.OpenIssues, Done: r.Done}
	line.Delta, _ = jsonfile.Compact(r.Delta) // a string always encodes
	line.Directive, _ = jsonfile.Compact(r.Directive)
	row, err := jsonfile.Compact(line)
	if err != nil {
		return nil, err
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	if shared, _ := sharedGoal(log); shared == "" {
		if err := writeGoal(log, goal); err != nil {
			return nil, err
		}
	}
	// The whole log is replaced, so that a kill cannot tear its last line.
	if err := textfile.Write(log, append(append(text, row...), '\n')); err != nil {
		return nil, err
	}
	return status(log, goal, append(lines, line)), jsonfile.Write(progressFile(log), progress)
}

func (r *Round) progress(log, goal string, number int, now time.Time) Progress {
	p := Progress{
		SchemaVersion: jsonfile.SchemaVersion, Skill: skill(log), OriginalGoal: goal, GoalHash: Hash(goal),
		Round: min(number, MaxRounds), MaxRounds: MaxRounds, Status: "in_progress",
		Directive: *r.Directive, OpenIssues: r.OpenIssues, UpdatedAt: now,
	}
	switch {
	case r.Done && number <= MaxRounds:
		p.Status = "done"
	case number >= MaxRounds:
		p.Status = "exhausted"
		// What still parts the work from its goal is open, even if no one listed it.
		if open := cmp.Or(*r.Delta, *r.Directive); len(p.OpenIssues) == 0 && open != "" {
			p.OpenIssues = []string{open}
		}
	}
	return p
}
