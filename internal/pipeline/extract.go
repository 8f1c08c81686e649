package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/timing"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Job is one run of the whole pipeline.
type Job struct {
	// Target may be nil with Resume, which then takes the folder's.
	Target *url.URL
	OutDir string
	Terms  authz.Terms
	// Issued, if it names evidence, stands in for Terms.
	Issued Issued
	// Access, if given, logs the run in.
	Access          login.Access
	Resume, Refresh bool
	BrowserBin      string
	NoBrowser       bool
	Progress        *Progress
	// Emit writes the documents. It is handed in so that the single steps need
	// not start the diagram renderer, which importing it would.
	Emit func(ctx context.Context, x *blueprint.Extraction, outDir string) (Documents, error)
	// Again is the command's flags that a later run needs too, as words.
	Again []string

	isDemo bool
	// isOtherView is true where the stored pages are a visitor's or another user's.
	isOtherView bool
}

// Documents is the part of a summary that says what was written.
type Documents struct {
	Report    string `json:"report"`
	DraftHash string `json:"draft_hash"`
	Screens   int    `json:"screens"`
	Gaps      int    `json:"gaps"`
}

// Extracted is the summary of extract-blueprint.
type Extracted struct {
	URL       string     `json:"url"`
	CrawlMode authz.Mode `json:"crawl_mode"`
	OutDir    string     `json:"out_dir"`
	Documents
	Counts
	// Next is the command that goes on, while pages are pending.
	Next string `json:"next,omitzero"`
	// LoggedIn is true where the folder shows a user's data, which Notice says in words.
	LoggedIn bool   `json:"logged_in,omitzero"`
	Notice   string `json:"notice,omitzero"`
	// RecordedAt is set where the visit comes from a HAR, and RecordAgain says how to make a better one.
	RecordedAt  time.Time `json:"recorded_at,omitzero"`
	RecordAgain string    `json:"record_again,omitzero"`
	// Damage is what the captured pages lack, and Mend the command that may make it good.
	Damage []Damage `json:"damage,omitzero"`
	Mend   string   `json:"mend,omitzero"`
}

// Extract runs the job. A target that gave no page is an error; the documents
// then record it as a gap.
func Extract(ctx context.Context, job Job) (*Extracted, error) {
	earlier, err := job.inherit()
	if err != nil {
		return nil, err
	}
	isRecording := earlier != nil && earlier.Account == string(authz.ByRecording) // which cannot be fetched again
	if !job.Access.Given() || isRecording {
		if err := refuseVisitor(job.OutDir); err != nil {
			return nil, err
		}
	} else if job.seesAsAnother(earlier) {
		job.Refresh, job.isOtherView = true, true
		job.Progress.Note("the stored pages are not this user's view, so they are fetched anew")
	}
	if job.Refresh && earlier != nil && job.Issued.Evidence == "" {
		job.Terms.Mode = cmp.Or(job.Terms.Mode, earlier.CrawlMode) // all that is stored is fetched anew
	}
	e, resumedFrom, err := job.evidence()
	if err == nil && earlier != nil && earlier.Account != "" {
		e.Overrides.Login = job.Access.Method() // the folder shows a user's data even if this login fails
	}
	if err != nil {
		return nil, err
	}
	f, err := claim(job.OutDir, e, true)
	if err != nil {
		return nil, err
	}
	s := &session{folder: f, target: job.Target, demo: job.isDemo}
	defer s.close()
	if err := f.mend(job.Resume || job.Refresh, resumedFrom, job.Progress.Note); err != nil {
		return nil, err
	}
	if err := job.begin(earlier, e, resumedFrom); err != nil {
		return nil, err
	}
	summary, err := job.run(ctx, s, e)
	if err != nil && ctx.Err() != nil {
		return nil, command.Hint(errors.New("interrupted; what was fetched is kept"), "%s", job.command(e.CrawlProfile.Mode, "--resume"))
	}
	if _, damaged := errors.AsType[*snapshot.DamageError](err); damaged {
		return nil, command.Hint(err, "to take the damaged snapshots again: %s", job.command(e.CrawlProfile.Mode, "--resume"))
	}
	return summary, err
}

// inherit fills in, for a resumed run, what the folder's last run was asked.
func (job *Job) inherit() (*Site, error) {
	site, err := readSite(job.OutDir)
	if site != nil && job.Resume {
		if job.Issued.Evidence == "" {
			job.Terms.Mode, job.Terms.Assets = cmp.Or(job.Terms.Mode, site.CrawlMode), cmp.Or(job.Terms.Assets, site.Assets)
		}
		if job.Target == nil {
			job.Target, err = weburl.Absolute(site.URL)
		}
	}
	if err == nil && job.Target == nil {
		return nil, command.Hint(fmt.Errorf("%s holds no run to resume", job.OutDir), "give the URL, or the --out-dir of an earlier run")
	}
	return site, err
}

func (job *Job) evidence() (_ *authz.Evidence, resumedFrom string, _ error) {
	if job.Issued.Evidence == "" {
		earlier := filepath.Join(job.OutDir, authz.EvidenceFile)
		if holdsOurRun(job.OutDir) && isCut(earlier) {
			return authz.Issue(job.Target, job.Terms, time.Now()), "", nil
		}
		e, err := visit.Issue(job.Target, job.Terms, earlier)
		if err == nil && job.Refresh {
			e = authz.Issue(job.Target, job.Terms, e.IssuedAt)
		}
		return e, "", err
	}
	e, resumedFrom, err := job.Issued.read(job.Target, job.OutDir)
	if err != nil {
		return nil, "", err
	}
	if mode := job.Terms.Mode; mode != "" && mode != e.CrawlProfile.Mode {
		return nil, "", command.Usagef("the evidence is for --crawl-mode %s; issue it again with authz-classify --crawl-mode %s", e.CrawlProfile.Mode, mode)
	}
	// Flags may tighten what was issued, and never loosen it.
	e.Tighten(authz.Limits{MaxPages: job.Terms.Overrides.MaxPages})
	if job.Terms.Assets == authz.AssetsSameOrigin {
		e.Assets = authz.AssetsSameOrigin
	}
	return e, resumedFrom, nil
}

// begin refills the budget if this is a new run, and not the last one again.
func (job *Job) begin(earlier *Site, e *authz.Evidence, resumedFrom string) error {
	budget := filepath.Join(job.OutDir, authz.BudgetFile)
	if earlier == nil || !job.Resume && !job.Refresh && earlier.URL == job.Target.String() && earlier.CrawlMode == e.CrawlProfile.Mode {
		return beginOnce(budget, resumedFrom)
	}
	_, err := authz.UpdateBudget(budget, func(b *authz.Budget) {
		b.NewRun()
		b.ResumedFrom = cmp.Or(resumedFrom, b.ResumedFrom)
	})
	return err
}

func (job *Job) run(ctx context.Context, s *session, e *authz.Evidence) (*Extracted, error) {
	result, err := job.capture(ctx, s, e)
	if err != nil {
		return nil, err
	}
	job.Progress.Say("writing the blueprint")
	manifest := &result.Survey.Manifest
	summary := &Extracted{URL: manifest.EntryURL, CrawlMode: manifest.CrawlMode, OutDir: job.OutDir, Counts: s.counts(manifest)}
	stop := timing.Start("analysis")
	x, err := s.analyse(&result.Survey)
	stop()
	if err != nil {
		return nil, err
	}
	defer timing.Start("documents")()
	if summary.Documents, err = job.Emit(ctx, x, job.OutDir); err != nil {
		return nil, err
	}
	if result.Refusal != nil {
		return nil, s.refused(result.Refusal)
	}
	if summary.Pending > 0 {
		summary.Next = job.command(authz.FullSite, "--resume")
	}
	if summary.LoggedIn = job.Access.Given(); summary.LoggedIn {
		summary.Notice = LoggedInNotice
	}
	summary.Damage = damageOf(x)
	summary.Mend = job.mendCommand(summary.Damage, manifest.CrawlMode)
	return summary, nil
}

// capture is the part of a run that goes to the site.
func (job *Job) capture(ctx context.Context, s *session, e *authz.Evidence) (*crawl.Result, error) {
	var r *renderer
	if !job.NoBrowser {
		r = startRenderer(ctx, job.BrowserBin, render.Options{Screenshots: true})
		defer r.close()
	}
	cfg := gate.Config{Evidence: *e, Files: gate.FilesIn(job.OutDir), RetryFailed: true, Notify: job.Progress.Note, Sent: job.Progress.Sent}
	walk := s.walk
	if isByToken := weburl.Secrets(job.Target.String()) != nil; isByToken || job.Access.Given() {
		if err := s.keepPrivate(); err != nil {
			return nil, err
		}
	}
	if job.Access.Given() {
		s.guardSecrets(&cfg, job.Access)
		walk = func(ctx context.Context, opts crawl.Options, r *renderer) (*crawl.Result, error) {
			return job.walkLoggedIn(ctx, s, opts, r)
		}
	}
	if err := s.open(ctx, cfg); err != nil {
		return nil, err
	}
	if job.Refresh {
		setAside := s.store.Renew
		if job.isOtherView {
			setAside = s.store.Forget
		}
		if err := setAside(); err != nil {
			return nil, err
		}
	}
	whole := e.CrawlProfile.Mode == authz.FullSite
	opts := crawl.Options{Roam: whole, Sitemaps: whole}
	if whole {
		opts.Done = job.Progress.Page
	}
	stop := timing.Start("crawl")
	result, err := walk(ctx, opts, r)
	stop()
	if err != nil {
		return nil, err
	}
	if job.Refresh && result.Refusal != nil {
		// A site that is down must not cost the user the blueprint that they have.
		return nil, errors.Join(s.refused(result.Refusal), s.store.Remember())
	}
	if r != nil && r.failure() != nil && result.Refusal == nil {
		job.Progress.Note(fmt.Sprintf("%v\nscreenshots, layout and design tokens are recorded as gaps; to fill them in, %s, and run this command again", r.failure(), browser.Remedy(r.failure())))
	}
	return result, nil
}

// command is the job's own command line, with --resume or --refresh.
func (job *Job) command(mode authz.Mode, flag string) string {
	words := []string{"extract-blueprint", job.Target.String()}
	if job.isDemo {
		words[1] = "--demo"
	}
	words = append(words, "--out-dir", job.OutDir)
	if job.Issued.Evidence == "" {
		words = append(words, "--crawl-mode", string(mode))
	}
	words = append(append(words, job.Again...), flag)
	for i, word := range words {
		words[i] = command.Quote(word)
	}
	return strings.Join(words, " ")
}

// TargetOf returns the URL of the folder's last run, for --resume.
func TargetOf(outDir string) (*url.URL, error) {
	job := Job{OutDir: outDir, Resume: true}
	_, err := job.inherit()
	return job.Target, err
}
