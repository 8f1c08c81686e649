package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// LoggedInNotice is what the summary and stderr say of a logged-in capture.
const LoggedInNotice = "this folder shows a logged-in user's data, so only you can read it and git ignores it"

// account names whose view of the site a job takes, without naming the user. It is "" for a visitor's.
func (job *Job) account() string {
	switch {
	case job.Access.Login != nil:
		return snapshot.Hash([]byte(job.Access.Login.Username))[:12]
	case job.Access.State != nil:
		return savedSession
	}
	return ""
}

// savedSession is the account of a storage state, which does not say whose it is.
const savedSession = string(authz.ByStorageState)

// seesAsAnother reports whether the folder's stored pages are somebody else's view.
func (job *Job) seesAsAnother(earlier *Site) bool {
	if earlier == nil || !job.Access.Given() {
		return false
	}
	unknown := earlier.Account == savedSession || job.account() == savedSession
	return earlier.Account == "" || !unknown && earlier.Account != job.account()
}

// refuseVisitor keeps a visitor's pages out of a folder of a logged-in user's, where nobody could tell them apart.
func refuseVisitor(dir string) error {
	site, err := readSite(dir)
	if site == nil || site.Account == "" {
		return err
	}
	if site.Account == string(authz.ByRecording) {
		return command.Hint(fmt.Errorf("%s holds a recorded visit", dir), "give --har again, or choose another --out-dir")
	}
	return command.Hint(fmt.Errorf("%s holds a logged-in capture", dir),
		"run extract-blueprint with --own-site and its --login-url and --username, or --storage-state; or choose another --out-dir")
}

// guardSecrets makes the session's gate and store learn the secrets of a login, and write none.
func (s *session) guardSecrets(cfg *gate.Config, access login.Access) {
	s.vault = &secret.Vault{}
	if access.Login != nil {
		s.vault.Exempt(access.Login.Username)
	}
	s.store = s.store.Scrubbing(s.vault)
	cfg.Secrets, cfg.Redact = s.vault, s.vault.CleanKnown
}

// logIn gives the gate and every later tab the user's session.
func (job *Job) logIn(s *session, r *renderer) (*login.Held, error) {
	if err := r.failure(); err != nil {
		return nil, err
	}
	notef := func(format string, args ...any) { job.Progress.Note(s.vault.Clean(fmt.Sprintf(format, args...))) }
	held, err := login.Obtain(r.browser, s.gate.Aside(), s.target, job.Access, s.vault, notef)
	if err != nil {
		return nil, login.WithoutSecrets(err, s.vault)
	}
	r.prepareTabs(held.State.Restore)
	err = s.gate.BeginSession(held.Session())
	if err == nil {
		err = s.enterAs(job.account(), held.Entry)
	}
	if err != nil {
		held.Close()
	}
	return held, err
}

// walkLoggedIn is a walk between a login and a last search for its secrets.
func (job *Job) walkLoggedIn(ctx context.Context, s *session, opts crawl.Options, r *renderer) (*crawl.Result, error) {
	held, err := job.logIn(s, r)
	if err != nil {
		if s.added {
			err = cmp.Or(s.withdraw(s.target), err)
		}
		if job.Refresh {
			err = cmp.Or(s.store.Remember(), err)
		}
		return nil, cmp.Or(s.rescrub(nil), err)
	}
	defer held.Close()
	result, err := s.walk(ctx, opts, r)
	if err == nil {
		result.Survey.Manifest.LoginID, err = held.Store(s.store)
	}
	if err != nil {
		return nil, errors.Join(err, s.rescrub(nil))
	}
	s.confirmSession(&result.Survey)
	return result, s.rescrub(&result.Survey)
}

// enterAs marks the folder as an account's. Where the user named the login page, entry takes its place.
func (s *session) enterAs(account string, entry *url.URL) (err error) {
	s.entries, err = s.update(func(site *Site) {
		site.Account, site.URL = account, entry.String()
		if *entry != *s.target {
			site.Entries = slices.DeleteFunc(site.Entries, func(known string) bool { return known == s.target.String() })
		}
		if !slices.Contains(site.Entries, site.URL) {
			site.Entries = append(site.Entries, site.URL)
		}
	})
	s.target = entry
	return err
}

// confirmSession adds a gap if the session ended with no answer showing it.
func (s *session) confirmSession(survey *coverage.Survey) {
	told := slices.ContainsFunc(survey.Misses, func(m coverage.Miss) bool { return m.Reason == authz.SessionLost })
	if lost := s.gate.CheckSession(); lost != nil && !told {
		survey.Misses = append(survey.Misses, coverage.Miss{URL: s.target.String(), Blocked: true, Method: "http-get",
			Shortfall: snapshot.Shortfall{Reason: lost.Reason, Detail: lost.Detail + ", so the last pages may show what a visitor sees"}})
	}
}

// rescrub takes the secrets that were learnt late out of the store, the ledger and the survey, which may be nil.
func (s *session) rescrub(survey *coverage.Survey) error {
	renames, err := s.store.Rescrub()
	if err != nil {
		return err
	}
	clean := func(data []byte) []byte { return renames.Apply(s.vault.CleanBody(data)) }
	if err := ledger.Rewrite(s.path(ledger.File), clean); err != nil || survey == nil {
		return err
	}
	return s.cleanSurvey(survey, renames)
}

func (s *session) cleanSurvey(survey *coverage.Survey, renames snapshot.Renames) error {
	data, err := jsonfile.Compact(survey)
	if err != nil {
		return err
	}
	*survey = coverage.Survey{}
	if err := jsonfile.Decode(renames.Apply(s.vault.CleanBody(data)), "", survey); err != nil {
		return err
	}
	// Links that differed only in their token are one now.
	sameURL := func(a, b coverage.Entry) bool { return a.URL == b.URL }
	m := &survey.Manifest
	m.Pending, m.Excluded = slices.CompactFunc(m.Pending, sameURL), slices.CompactFunc(m.Excluded, sameURL)
	return nil
}
