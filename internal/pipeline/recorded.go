package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/recording"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Recorded runs the job on the visit in the HAR at path. Nothing is sent. The job's Target and OutDir may be empty.
func Recorded(ctx context.Context, job Job, path string) (*Extracted, error) {
	// Large bodies come and go. Left alone, the collector would let them pile up to twice what is in use.
	const memoryTarget = 700 << 20
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), memoryTarget))
	job.Progress.Say("reading the recording")
	rec, err := recording.Read(ctx, path, job.Target)
	if err != nil {
		return nil, err
	}
	if rec.HasPlainPassword {
		job.Progress.Note("a password in the recording is also a word of the site's pages, so it is not masked there")
	}
	job.OutDir = cmp.Or(job.OutDir, DefaultOutDir(rec.Site))
	job.Terms.Overrides.Login, job.Terms.Overrides.RecordedAt = authz.ByRecording, rec.At
	e := authz.Issue(&url.URL{Scheme: rec.Site.Scheme, Host: rec.Site.Host, Path: "/"}, job.Terms, time.Now())
	e.CrawlProfile.Limits, e.Decision = authz.Limits{}, authz.Decision{Verdict: authz.Allow}
	f, err := claim(job.OutDir, e, true)
	if err != nil {
		return nil, err
	}
	s := &session{folder: f, vault: rec.Vault}
	defer s.close()
	if err := job.refuseLoss(f, rec); err != nil {
		return nil, err
	}
	if err := s.takeIn(ctx, rec, e, job.Progress.Note); err != nil {
		return nil, err
	}
	survey, err := job.replay(ctx, s, rec)
	if err != nil {
		return nil, err
	}
	rec.Release()
	job.Progress.Say("writing the blueprint")
	x, err := s.analyse(survey)
	if err != nil {
		return nil, err
	}
	m := &survey.Manifest
	summary := &Extracted{
		URL: m.EntryURL, CrawlMode: m.CrawlMode, OutDir: job.OutDir, Counts: s.counts(m), Damage: damageOf(x),
		LoggedIn: true, Notice: LoggedInNotice, RecordedAt: rec.At,
	}
	if len(m.Extracted) == 0 {
		summary.RecordAgain = "the recording holds no whole page, so there are no screens; " + recording.HowToRecord
	} else if slices.ContainsFunc(summary.Damage, func(d Damage) bool { return d.Reason == authz.NotRecorded }) {
		summary.RecordAgain = "for what the recording lacks, " + recording.HowToRecord
	}
	summary.Documents, err = job.Emit(ctx, x, job.OutDir)
	return summary, err
}

// takeIn makes the recording all that the folder knows of its site.
func (s *session) takeIn(ctx context.Context, rec *recording.Recording, e *authz.Evidence, note func(string)) (err error) {
	s.store = s.store.Scrubbing(rec.Vault)
	if err := s.keepPrivate(); err != nil {
		return err
	}
	if err := s.mend(true, "", note); err != nil {
		return err
	}
	if _, _, err := s.enter(&url.URL{Scheme: rec.Site.Scheme, Host: rec.Site.Host, Path: "/"}, e, false); err != nil {
		return err
	}
	if _, err := s.update(func(site *Site) { site.Account = string(authz.ByRecording) }); err != nil {
		return err
	}
	// An empty ledger says that nothing was sent, where a missing one would say nothing.
	log, err := os.OpenFile(s.path(ledger.File), os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	if err := errors.Join(log.Close(), s.store.Forget()); err != nil {
		return err
	}
	if _, err := s.store.Rescrub(); err != nil { // an earlier recording may have been stored with fewer secrets known
		return err
	}
	s.gate, err = gate.Open(ctx, gate.Config{Evidence: *e, Files: gate.FilesIn(s.dir), Store: s.store, Recording: rec})
	if err != nil {
		return err
	}
	return rec.Store(ctx, s.gate, s.store)
}

// replay has each recorded page rendered, and returns what the recording shows, less its secrets.
func (job *Job) replay(ctx context.Context, s *session, rec *recording.Recording) (*coverage.Survey, error) {
	pages := rec.Pages(job.Target)
	most := min(recording.MaxPages, cmp.Or(job.Terms.Overrides.MaxPages, recording.MaxPages))
	taken := min(len(pages), most)
	opts := crawl.Options{Entries: slices.Clone(pages[:taken]), Recorded: true, Done: job.Progress.Page}
	var r *renderer
	if !job.NoBrowser && len(pages) > 0 {
		r = startRenderer(ctx, job.BrowserBin, render.Options{Screenshots: true})
		defer r.close()
		if r.serve(&opts, s.gate, s.store); r.failure() == nil {
			r.prepareTabs(rec.Restore)
		} else {
			job.Progress.Note(fmt.Sprintf("%v\nthe screens are recorded as gaps; to fill them in, %s, and run this command again", r.failure(), browser.Remedy(r.failure())))
		}
	}
	result, err := s.walkRecording(ctx, rec, opts, most)
	if err != nil {
		return nil, err
	}
	survey := &result.Survey
	for _, u := range pages[taken:] {
		survey.Misses = append(survey.Misses, recordedMiss(u.String(), coverage.URLLimit, fmt.Sprintf("only the first %d recorded pages are replayed", most)))
	}
	bodiless := rec.Bodiless()
	for _, address := range slices.Sorted(maps.Keys(bodiless)) {
		survey.Misses = append(survey.Misses, recordedMiss(address, authz.NotRecorded, bodiless[address]))
	}
	if len(pages) == 0 {
		survey.Misses = append(survey.Misses, recordedMiss(rec.Site.String(), authz.NotRecorded, "the recording began after the page had loaded"))
	}
	if err := s.addCalls(survey, rec); err != nil {
		return nil, err
	}
	if len(survey.Manifest.Extracted) == 0 && survey.Manifest.CallsID == "" {
		return nil, command.Hint(errors.New("the recording holds no whole page and no call"), "%s", recording.HowToRecord)
	}
	return survey, s.cleanSurvey(survey, nil)
}

func recordedMiss(address, reason, detail string) coverage.Miss {
	return coverage.Miss{URL: address, Blocked: true, Method: "http-get", Shortfall: snapshot.Shortfall{Reason: reason, Detail: detail}}
}

// addCalls adds the calls that no replay made, since they followed a click, to the
// render of their page. Those whose page was not rendered get a record of their own.
func (s *session) addCalls(survey *coverage.Survey, rec *recording.Recording) error {
	calls, m := rec.Calls(), &survey.Manifest
	replayed, err := s.replayedAnswers(m)
	if err != nil {
		return err
	}
	for i := range m.Extracted {
		page := &m.Extracted[i]
		if page.RenderID == "" {
			continue
		}
		render, err := s.store.Render(page.RenderID)
		if err != nil {
			return err
		} else if render.View(snapshot.Desktop) == nil {
			continue
		}
		more := slices.DeleteFunc(calls[page.URL], func(a snapshot.Attempt) bool { return replayed[a.SnapshotID] })
		delete(calls, page.URL)
		isShutOut := s.endsAtLogin(render, more)
		if isShutOut {
			render.Shortfalls = append(render.Shortfalls, snapshot.Shortfall{Reason: authz.NeedsLogin,
				Detail: "the replay shows the login in place of the page: the app keeps its session in the browser's storage, which a HAR does not hold"})
		}
		if isShutOut || len(more) > 0 {
			render.Requests = append(render.Requests, more...)
			if err := s.store.PutRender(render); err != nil {
				return err
			}
			page.RenderID = render.ID
		}
	}
	rest := &snapshot.Render{URL: weburl.Origin(rec.Site) + "/#recorded-calls", CapturedAt: rec.At}
	for _, page := range slices.Sorted(maps.Keys(calls)) {
		rest.Requests = append(rest.Requests, calls[page]...)
	}
	if rest.FinalURL = rest.URL; len(rest.Requests) == 0 {
		return nil
	}
	err = s.store.PutRender(rest)
	m.CallsID = rest.ID
	return err
}

// endsAtLogin reports whether a replay was sent to the login, or shows its form and never read what the recorded page did.
func (s *session) endsAtLogin(render *snapshot.Render, unreplayed []snapshot.Attempt) bool {
	final, err := weburl.Absolute(render.FinalURL)
	if err != nil || weburl.IsLogin(final) {
		return err == nil && render.FinalURL != render.URL
	}
	if !slices.ContainsFunc(unreplayed, func(a snapshot.Attempt) bool { return a.Method == http.MethodGet && a.SnapshotID != "" }) {
		return false
	}
	dom, err := s.store.Body(render.DOM)
	if err != nil {
		return false
	}
	root, err := html.Parse(bytes.NewReader(dom))
	return err == nil && crawl.ShowsOnlyLogin(root, final)
}
