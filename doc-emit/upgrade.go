package main

import (
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/analyze/audit"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/emit"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// upgrade derives a folder's records again and rewrites its documents, in their language unless --lang says otherwise.
func upgrade(c *cli.Context, language string) (*emit.Result, error) {
	emit.Warm()
	outDir := c.String("out-dir")
	x, err := infer.Again(outDir)
	if err != nil {
		return nil, command.Hint(err, "give as --out-dir the whole folder that extract-blueprint wrote")
	}
	if written, ok := emit.LanguageOf(outDir); ok && !c.IsSet("lang") {
		language = written
	}
	if err := emit.KeepPrivate(x, outDir); err != nil {
		return nil, err
	}
	// The documents go first: if the analysis is refused, no file has changed.
	result, err := emit.Write(c.Context, x, emit.Options{OutDir: outDir, LedgerPath: c.String("request-ledger"), Lang: language})
	if err != nil {
		return nil, err
	}
	return result, x.Write(filepath.Join(outDir, blueprint.ExtractionFile))
}

func noteOutdated(c *cli.Context, result *audit.Result) {
	if result != nil {
		for _, note := range result.Notes(c.String("out-dir")) {
			command.Notef(c, "%s", note)
		}
	}
}
