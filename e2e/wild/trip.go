package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/statichost"
)

// trip takes one site from its URL to a score.
type trip struct {
	options
	ctx  context.Context
	site site
	log  io.Writer
}

// row is what a trip measured before it ended.
type row struct {
	name    string
	figures *figures
	scored  *compare.Scored
	failure error
}

func (t *trip) run() row {
	r := row{name: t.site.Name}
	r.failure = t.fill(&r)
	return r
}

// path is where the trip keeps one kind of thing.
func (t *trip) path(kind string) string { return filepath.Join(t.work, kind, t.site.Name) }

func (t *trip) blueprint() string { return t.path("blueprints-" + strconv.Itoa(t.pages)) }

func (t *trip) fill(r *row) error {
	if err := os.MkdirAll(filepath.Join(t.work, "logs"), 0o755); err != nil {
		return err
	}
	log, err := os.Create(t.path("logs") + ".log")
	if err != nil {
		return err
	}
	defer log.Close()
	t.log = log
	if err := t.capture(); err != nil {
		return err
	}
	if t.itself {
		r.scored, err = t.score(t.site.dir)
		return err
	}
	project := t.path("projects")
	if err := t.generate(project); err != nil {
		return err
	}
	if r.figures, err = measure(os.DirFS(project)); err != nil || t.noScore {
		return err
	}
	if err := t.build(project); err != nil {
		return err
	}
	r.scored, err = t.score(filepath.Join(project, "dist"))
	return err
}

// call runs a program in dir, with its output in the log.
func (t *trip) call(dir, program string, args ...string) error {
	fmt.Fprintln(t.log, "$", program, args)
	cmd := exec.CommandContext(t.ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, t.log, t.log
	// An interrupt lets the program close its browser.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(program), err)
	}
	return nil
}

func hasBlueprint(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, blueprint.File))
	return err == nil
}

// capture makes the site's blueprint, unless an earlier run has left one or one is kept.
func (t *trip) capture() error {
	if hasBlueprint(t.blueprint()) && !t.fresh {
		return nil
	}
	if err := os.RemoveAll(t.blueprint()); err != nil {
		return err
	}
	if kept := filepath.Join(t.kept, t.site.Name); t.kept != "" && hasBlueprint(kept) {
		return os.CopyFS(t.blueprint(), os.DirFS(kept))
	}
	host, err := statichost.Serve(t.site.dir, "/")
	if err != nil {
		return err
	}
	defer host.Close()
	args := []string{weburl.Origin(host.URL) + t.site.Entry, "--own-site", "--assets", "same-origin", "--lang", "en", "--out-dir", t.blueprint()}
	if t.pages > 1 {
		args = append(args, "--crawl-mode", "full_site", "--max-pages", strconv.Itoa(t.pages))
	}
	return t.call("", filepath.Join(t.bin, "extract-blueprint"), args...)
}

func (t *trip) generate(project string) error {
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	generator := cmp.Or(t.scaffold, filepath.Join(t.bin, "blueprint-scaffold"))
	return t.call("", generator, t.blueprint(), "--out-dir", project, "--content", t.content, "--lang", "en")
}

func (t *trip) score(folder string) (*compare.Scored, error) {
	out := t.path("comparisons")
	args := []string{t.blueprint(), folder, "--assets", "same-origin", "--lang", "en", "--out-dir", out}
	if t.parts != "" {
		args = append(args, "--parts", t.parts)
	} else if t.content == "original" {
		args = append(args, "--same-words")
	}
	if t.widths != "" {
		args = append(args, "--widths", t.widths)
	}
	if err := t.call("", filepath.Join(t.bin, "blueprint-compare"), args...); err != nil {
		return nil, err
	}
	scored := &compare.Scored{}
	return scored, readJSON(filepath.Join(out, "compare.json"), scored)
}

func readJSON(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, v)
}
