// Package suite writes a map as a Playwright project: a login that is saved once,
// a test for each page and one for each workflow.
package suite

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"strings"
	"text/template"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

//go:embed project
var project embed.FS

// Project is the files of a Playwright project, by their paths with slashes.
type Project struct {
	Files map[string][]byte
	// Tests counts those of pages and workflows. Untested are the ids that have none.
	Tests    int
	Untested []string
	// Failing are the ids whose tests are marked as fixme, and Unreplayed the workflows that were not replayed.
	Failing, Unreplayed []string
}

// settings are what the templates are filled in with.
type settings struct {
	Origin string
	// Saves says that one login serves every test.
	LogsIn, ByPassword, Saves bool
	Untested, Failing         []string
}

// Write returns the project for a map whose secrets are masked. username is the account that logged in, if any.
func Write(m *appmap.Map, username string) (*Project, error) {
	entry, err := weburl.Absolute(m.Pages[0].URL)
	if err != nil {
		return nil, err
	}
	auth := m.Context.Authentication
	s := settings{Origin: weburl.Origin(entry), ByPassword: len(auth.Procedure) > 0}
	s.LogsIn = s.ByPassword || auth.Method == "manual"
	if auth.AfterLogin != "" && !s.ByPassword {
		return nil, errors.New("the login's address holds a secret, so no test can repeat it: map the app with --storage-state")
	}
	s.Saves = s.LogsIn && !auth.Unsaved

	w := newWriter(m, s)
	w.records()
	w.pages()
	w.workflows()
	w.login(username)
	s.Untested, s.Failing = w.Untested, w.Failing
	return &w.Project, w.copyProject(s)
}

// copyProject adds the files that differ little from app to app.
func (w *writer) copyProject(s settings) error {
	functions := template.FuncMap{"literal": appmap.Literal, "code": markdown.CodeCell, "join": strings.Join}
	return fs.WalkDir(project, "project", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, isTemplate := strings.CutSuffix(strings.TrimPrefix(source, "project/"), ".tmpl")
		switch {
		case name == "gitignore": // under its own name it would act on this repository
			name = ".gitignore"
		case name == "tests/support/session.ts" && !s.Saves:
			return nil
		}
		if !isTemplate {
			w.Files[name], err = project.ReadFile(source)
			return err
		}
		var filled bytes.Buffer
		t, err := template.New(entry.Name()).Funcs(functions).ParseFS(project, source)
		if err == nil {
			err = t.Execute(&filled, s)
		}
		w.Files[name] = filled.Bytes()
		return err
	})
}
