// Wild takes a folder of real sites from URL to project to score, and prints one table.
// Each site is served on loopback, and no other host is asked for anything.
//
//	make wild SITES=~/sites ARGS='-only tosa,immer -pages 60'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
)

type options struct {
	sites, list, only       string
	work, kept, nodeModules string
	bin, scaffold           string
	content, parts, widths  string
	pages                   int
	fresh, itself, noScore  bool
}

func main() {
	var o options
	flag.StringVar(&o.sites, "sites", "", "the `folder` that has a folder for each site, served at an origin's root")
	flag.StringVar(&o.list, "list", "", "a JSON Lines `file` with each site's name and entry (default: its topmost index.html)")
	flag.StringVar(&o.only, "only", "", "only the sites with these `names`, with commas between")
	flag.IntVar(&o.pages, "pages", 1, "capture up to `N` pages of each site")
	flag.StringVar(&o.work, "work", filepath.Join(".tools", "wild"), "the `folder` for blueprints, projects and comparisons")
	flag.StringVar(&o.kept, "blueprints", "", "a `folder` of blueprints by site's name, copied in place of capturing")
	flag.BoolVar(&o.fresh, "fresh", false, "capture again, though an earlier run has left a blueprint")
	flag.StringVar(&o.nodeModules, "node-modules", "", "the `folder` that all projects share (default: one in -work, installed when needed)")
	flag.StringVar(&o.bin, "bin", "bin", "the `folder` of the binaries")
	flag.StringVar(&o.scaffold, "scaffold", "", "the `path` of another blueprint-scaffold")
	flag.StringVar(&o.content, "content", "original", "the project's `content`; with original, the words count")
	flag.StringVar(&o.parts, "parts", "", "the `list` for blueprint-compare's --parts")
	flag.StringVar(&o.widths, "widths", "", "the `list` for blueprint-compare's --widths")
	flag.BoolVar(&o.itself, "itself", false, "score each site against its own folder, which tests the score")
	flag.BoolVar(&o.noScore, "no-score", false, "give only the code's figures, with no build and no score")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "wild:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) error {
	if o.sites == "" || flag.NArg() > 0 || o.pages < 1 {
		return errors.New("name a folder of sites, as in make wild SITES=FOLDER; ARGS=-h lists the other flags")
	}
	sites, err := findSites(o.sites, o.list, o.only)
	if err != nil {
		return err
	}
	if o.work, err = filepath.Abs(o.work); err != nil {
		return err
	}
	var rows []row
	for i, s := range sites {
		fmt.Fprintf(os.Stderr, "%d of %d: %s\n", i+1, len(sites), s.Name)
		r := (&trip{options: o, ctx: ctx, site: s}).run()
		if ctx.Err() != nil {
			break
		}
		rows = append(rows, r)
	}
	if err := printTable(os.Stdout, rows); err != nil {
		return err
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r.failure != nil }) {
		return fmt.Errorf("some sites did not get through; the logs are in %s", filepath.Join(o.work, "logs"))
	}
	return ctx.Err()
}
