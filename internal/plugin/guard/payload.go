package guard

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/plugin/guard/effects"
)

const maxPayloadBytes = 64 << 20

// payload is the part of a PreToolUse event that the guard reads.
type payload struct {
	Cwd   string `json:"cwd"`
	Tool  string `json:"tool_name"`
	Input struct {
		Command      *string `json:"command"`
		URL          string  `json:"url"`
		FilePath     string  `json:"file_path"`
		NotebookPath string  `json:"notebook_path"`
		WebSocket    struct {
			URL string `json:"url"`
		} `json:"ws"`
	} `json:"tool_input"`
}

var fileTools = []string{"Write", "Edit", "MultiEdit", "NotebookEdit"}

func readPayload(stdin io.Reader) (p payload, err error) {
	data, err := io.ReadAll(io.LimitReader(stdin, maxPayloadBytes+1))
	if err != nil {
		return p, err
	}
	if len(data) > maxPayloadBytes {
		return p, fmt.Errorf("the payload is larger than %d MiB", maxPayloadBytes>>20)
	}
	if err := plainjson.Decode(textfile.Decode(data), &p); err != nil {
		return p, fmt.Errorf("the payload is no PreToolUse event: %w", err)
	}
	switch in := p.Input; {
	case p.Tool == "":
		return p, errors.New("the payload has no tool_name")
	case p.takesCommand() && in.Command == nil && (p.Tool != "Monitor" || in.WebSocket.URL == ""):
		return p, errors.New("the payload has no tool_input.command")
	case p.Tool == "WebFetch" && in.URL == "":
		return p, errors.New("the payload has no tool_input.url")
	case slices.Contains(fileTools, p.Tool) && in.FilePath == "" && in.NotebookPath == "":
		return p, errors.New("the payload has no tool_input.file_path")
	}
	return p, nil
}

func (p payload) takesCommand() bool {
	return p.Tool == "Bash" || p.Tool == "Monitor" || p.Tool == "PowerShell"
}

func (p payload) effects(at effects.Place) (e effects.Effects) {
	switch in := p.Input; {
	case p.Tool == "Monitor" && in.WebSocket.URL != "" && !effects.IsLoopback(in.WebSocket.URL):
		e.Objections = []effects.Objection{{Reason: "a WebSocket stays open outside the load policy", Instead: effects.InsteadPlain}}
	case p.Tool == "PowerShell":
		return effects.OfPowerShell(*in.Command, at)
	case p.takesCommand() && in.Command != nil:
		return effects.OfShell(*in.Command, at)
	case p.Tool == "WebFetch" && !effects.IsLoopback(in.URL):
		e.Fetches = []effects.Fetch{{Method: "GET", URL: in.URL}}
	case slices.Contains(fileTools, p.Tool):
		file := cmp.Or(in.FilePath, in.NotebookPath)
		if !filepath.IsAbs(file) {
			file = filepath.Join(at.Dir, file)
		}
		e.Writes = []effects.Write{{Path: filepath.ToSlash(filepath.Clean(file))}}
	}
	return e
}
