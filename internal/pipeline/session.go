// Package pipeline joins the gate, the crawl, the analysis and the documents
// into the commands that work on an output folder.
package pipeline

import (
	"context"
	"errors"
	"net/url"
	"sync/atomic"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// session is one process's work on a target in a folder.
type session struct {
	*folder
	gate     *gate.Gate
	target   *url.URL
	entries  []*url.URL
	demo     bool
	added    bool // the target is new to the folder
	requests atomic.Int64
	vault    *secret.Vault // nil for a visitor
}

// Counts is the part of a summary that says how far the folder has come.
type Counts struct {
	// Requests is how many this command sent.
	Requests  int64 `json:"requests"`
	Extracted int   `json:"extracted"`
	Pending   int   `json:"pending"`
	Excluded  int   `json:"excluded"`
}

// open opens the gate, and fails unless the target may be fetched.
func (s *session) open(ctx context.Context, cfg gate.Config) (err error) {
	if s.entries, s.added, err = s.enter(s.target, &cfg.Evidence, s.demo); err != nil {
		return err
	}
	sent := cfg.Sent
	cfg.Store, cfg.Sent = s.store, func(line ledger.Line) {
		s.requests.Add(1)
		if sent != nil {
			sent(line)
		}
	}
	if s.gate, err = gate.Open(ctx, cfg); err != nil {
		return err
	}
	d, err := s.gate.Classify(ctx, s.target)
	if err == nil && !d.Allowed() {
		return s.refused(&authz.Refusal{Decision: d, URL: s.target.String()})
	}
	return err
}

func (s *session) close() {
	if s.gate != nil {
		s.gate.Close()
	}
	s.release()
}

// walk crawls from the folder's entries; r may be nil.
func (s *session) walk(ctx context.Context, opts crawl.Options, r *renderer) (*crawl.Result, error) {
	opts.Entries, opts.Target, opts.Vault = s.entries, s.target, s.vault
	if r != nil {
		r.serve(&opts, s.gate, s.store)
	}
	return crawl.Run(ctx, s.gate, s.store, opts)
}

// refused ends a session whose target gave no page.
func (s *session) refused(r *authz.Refusal) error {
	err := visit.Explain(r, s.gate.Evidence())
	if s.added {
		return errors.Join(err, s.withdraw(s.target))
	}
	return err
}

// analyse writes the extraction and then the manifest, which other steps watch.
func (s *session) analyse(survey *coverage.Survey) (*blueprint.Extraction, error) {
	x, err := infer.Extract(s.store, survey)
	if err != nil {
		return nil, err
	}
	x.Site.Demo = s.demo
	if err := x.Write(s.path(blueprint.ExtractionFile)); err != nil {
		return nil, err
	}
	return x, jsonfile.Write(s.path(coverage.File), survey.Manifest)
}

func (s *session) counts(m *coverage.Manifest) Counts {
	return Counts{s.requests.Load(), len(m.Extracted), len(m.Pending), len(m.Excluded)}
}
