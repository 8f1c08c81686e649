// Package anchor keeps the goal-seek log, which ties every round of an agent's
// loop to the goal that it started with.
package anchor

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// MaxRounds is how often a loop may go round.
const MaxRounds = 5

const maxBytes = 16 << 20

var (
	errNotUTF8    = errors.New("not UTF-8; save the text as UTF-8")
	errTorn       = errors.New("not one whole JSON object; the line is torn or was edited")
	errNoGoalText = errors.New("original_goal is not a text, or is blank")
)

// Line is one round in the log.
type Line struct {
	SchemaVersion string    `json:"schema_version,omitzero"`
	Round         int       `json:"round,omitzero"`
	At            time.Time `json:"at,omitzero"`
	OriginalGoal  string    `json:"original_goal" jsonschema:"minLength=1"`
	GoalHash      string    `json:"original_goal_hash" jsonschema:"pattern=^[0-9a-fA-F]{64}$"`
	// Delta and Directive are text as we write them, and any value but null as others do.
	Delta      jsonfile.Raw `json:"delta_from_original"`
	Directive  jsonfile.Raw `json:"merged_directive_for_next"`
	OpenIssues []string     `json:"open_issues,omitzero"`
	Done       bool         `json:"done,omitzero"`
}

// Status is the summary of a sound log.
type Status struct {
	OK           bool         `json:"ok"`
	Intermediate string       `json:"intermediate"`
	Rounds       int          `json:"rounds"`
	RoundsLeft   int          `json:"rounds_left"`
	OriginalGoal string       `json:"original_goal"`
	GoalHash     string       `json:"original_goal_hash"`
	Directive    jsonfile.Raw `json:"merged_directive_for_next,omitzero"`
	// Archived is the folder that Start moved earlier logs to.
	Archived string `json:"archived,omitzero"`
}

// Hash is a goal's SHA-256 in hex.
func Hash(goal string) string {
	sum := sha256.Sum256([]byte(goal))
	return hex.EncodeToString(sum[:])
}

// Check reads the log at path. An error names the line at fault.
func Check(path string) (*Status, error) {
	_, lines, err := read(path)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	if _, err := goalFor(path, lines); err != nil {
		return nil, err
	}
	return status(path, lines[0].OriginalGoal, lines), nil
}

func status(path, goal string, lines []Line) *Status {
	s := &Status{OK: true, Intermediate: path, Rounds: len(lines), RoundsLeft: max(MaxRounds-len(lines), 0), OriginalGoal: goal, GoalHash: Hash(goal)}
	if len(lines) > 0 {
		s.Directive = lines[len(lines)-1].Directive
	}
	return s
}

func read(path string) (text []byte, lines []Line, err error) {
	if text, err = textfile.Read(path, maxBytes); err != nil {
		return nil, nil, err
	}
	number := 0
	for row := range bytes.Lines(text) {
		if number++; len(bytes.TrimSpace(row)) == 0 {
			continue
		}
		line, err := parseLine(row)
		if err == nil && len(lines) > 0 && line.OriginalGoal != lines[0].OriginalGoal {
			err = fmt.Errorf("original_goal has drifted from the first round's, %q", lines[0].OriginalGoal)
		}
		if err == nil && !strings.EqualFold(line.GoalHash, Hash(line.OriginalGoal)) {
			err = fmt.Errorf("original_goal_hash is not the SHA-256 of the first round's goal, %s", Hash(line.OriginalGoal))
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: line %d: %w", path, number, err)
		}
		lines = append(lines, line)
	}
	return text, lines, nil
}

// parseLine reads only the keys that the check needs, so that a log may carry others.
func parseLine(row []byte) (line Line, err error) {
	var keys map[string]jsonfile.Raw
	if !utf8.Valid(row) {
		return line, errNotUTF8
	}
	if jsonfile.Decode(row, "", &keys) != nil {
		return line, errTorn
	}
	for _, key := range []string{"original_goal", "merged_directive_for_next", "delta_from_original", "original_goal_hash"} {
		if value := keys[key]; value == nil || value.Kind() == 'n' {
			return line, fmt.Errorf("%s is missing", key)
		}
	}
	line.Delta, line.Directive = keys["delta_from_original"], keys["merged_directive_for_next"]
	if jsonfile.Decode(keys["original_goal"], "", &line.OriginalGoal) != nil || strings.TrimSpace(line.OriginalGoal) == "" {
		return line, errNoGoalText
	}
	// A value of another type leaves the field empty, which the hash check then reports.
	_ = jsonfile.Decode(keys["original_goal_hash"], "", &line.GoalHash)
	return line, nil
}
