package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/statichost"
)

// CheckFolder fails unless a folder looks like a built site.
func CheckFolder(dir string) error {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	// A published site may have its source beside it. A project's own index.html loads code from src.
	index, _ := os.ReadFile(filepath.Join(dir, "index.html")) // there may be none
	isBuilt := len(index) > 0 && !bytes.Contains(index, []byte(`src="/src/`))
	switch info, err := os.Stat(dir); {
	case err != nil || !info.IsDir():
		return command.Hint(fmt.Errorf("%s: there is no such folder", dir), "give a URL, a built site such as my-app/dist, or a later blueprint")
	case has("package.json") && has("src") && !isBuilt:
		return command.Hint(fmt.Errorf("%s is a project's source", dir), "run npm run build in it, and give %s", filepath.Join(dir, "dist"))
	}
	return nil
}

func (s *scoring) against() string { return cmp.Or(s.Folder, s.result.URL) }

// enter makes the rebuild ready to be visited: it serves a folder, opens the gate and logs in. leave undoes that.
func (s *scoring) enter() (leave func(), err error) {
	var open []func()
	closeAll := func() {
		for i := range open {
			open[len(open)-1-i]()
		}
	}
	defer func() {
		if err != nil {
			closeAll()
		}
	}()
	if s.Folder != "" {
		host, err := statichost.Serve(s.Folder, s.pages[0].address.Path)
		if err != nil {
			return nil, err
		}
		open, s.URL, s.Terms.Overrides.OwnSite = append(open, host.Close), host.URL, true
	}
	s.result.URL = s.URL.String()
	s.moveTo(s.URL)
	vault := &secret.Vault{}
	if err := s.openGate(vault); err != nil {
		return nil, err
	}
	open = append(open, s.gate.Close)
	if s.Access.Given() {
		held, err := s.logIn(vault)
		if err != nil {
			return nil, err
		}
		open = append(open, held.Close)
	}
	return closeAll, nil
}

// moveTo puts each page's address on the rebuild's origin. A blueprint's only screen may stand at any path.
func (s *scoring) moveTo(target *url.URL) {
	for _, p := range s.pages {
		p.address.Scheme, p.address.Host = target.Scheme, target.Host
		if to := moved(p.address, s.Moves); to != nil {
			p.address, p.isMoved = to, true
		}
	}
	hasPath := strings.Trim(target.Path, "/") != "" || weburl.IsHashRoute(target)
	oneScreen := len(s.pages) == 1 || !s.pages[1].isScreen()
	if hasPath && oneScreen && s.Folder == "" {
		s.pages[0].address = target
	}
}

// openGate starts a run with a budget of its own, and nothing stored: the rebuild has changed since the last.
func (s *scoring) openGate(vault *secret.Vault) error {
	if len(s.pages) > authz.DefaultLimits(authz.Single).MaxPages || s.asks(finding.Links) {
		s.Terms.Mode = authz.FullSite
	}
	cfg := gate.Config{Files: gate.FilesIn(s.OutDir), Store: s.camera.Store, Notify: s.Notify}
	if _, err := authz.UpdateBudget(cfg.Files.Budget, (*authz.Budget).NewRun); err != nil {
		return err
	}
	if s.Access.Login != nil {
		vault.Exempt(s.Access.Login.Username)
	}
	if s.Access.Given() {
		cfg.Secrets, cfg.Redact, s.clean = vault, vault.CleanKnown, vault.CleanKnown
	}
	// Issued afresh, since a rebuild's robots.txt changes with the rest of it.
	evidence, err := visit.Issue(s.pages[0].address, s.Terms, "")
	if err == nil {
		cfg.Evidence = *evidence
		s.gate, err = gate.Open(s.ctx, cfg)
	}
	return err
}

// logIn gives the gate and every later tab the user's session, which then only reads.
func (s *scoring) logIn(vault *secret.Vault) (*login.Held, error) {
	b, err := s.camera.Browser()
	if err != nil {
		return nil, err
	}
	notef := func(format string, args ...any) { s.Notify(vault.Clean(fmt.Sprintf(format, args...))) }
	held, err := login.Obtain(b, s.gate.Aside(), s.pages[0].address, s.Access, vault, notef)
	if err != nil {
		return nil, login.WithoutSecrets(err, vault)
	}
	s.camera.Restore = held.State.Restore
	if err := s.gate.BeginSession(held.Session()); err != nil {
		held.Close()
		return nil, err
	}
	return held, nil
}
