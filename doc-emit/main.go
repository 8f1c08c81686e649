// Doc-emit writes a blueprint's documents from an extraction, checks them, and reads parts of them.
package main

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/analyze/audit"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/emit"
	"github.com/extract-system-blueprint/esb/internal/emit/query"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:  "doc-emit",
		Usage: "write, check and query a blueprint's documents, offline",
		UsageText: `doc-emit --extraction FILE --out-dir DIR [--check-facts] [--check-screens]
doc-emit --out-dir DIR --check-facts | --check-screens | --upgrade | --query SECTION_OR_ID
doc-emit --check-apply FILE --blueprint FILE

Example:
doc-emit --extraction blueprints/example.com/extraction.json --out-dir blueprints/example.com --lang ja`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "extraction", Usage: "write the documents from `FILE`, merged with DIR/analysis/*.json"},
			&cli.StringFlag{Name: "out-dir", Usage: "the blueprint's folder, `DIR`"},
			&cli.StringFlag{Name: "request-ledger", Usage: "read the visit's cost from `FILE`", DefaultText: "the ledger in DIR"},
			langflag.Flag(),
			&cli.BoolFlag{Name: "check-facts", Usage: "derive every fact again from the stored bytes, and verify their hashes", DisableDefaultText: true},
			&cli.BoolFlag{Name: "check-screens", Usage: "check the screens' files, the palette and the coverage", DisableDefaultText: true},
			&cli.BoolFlag{Name: "upgrade", Usage: "derive the records of an older release's folder again from its snapshots, and rewrite the documents", DisableDefaultText: true},
			&cli.StringFlag{Name: "query", Usage: "print one part of the blueprint, by `SECTION_OR_ID`: tech_stack.identified, fact.content, outline.SCREEN, tree.SCREEN.n12, a screen's or a record's id; index lists them"},
			&cli.StringFlag{Name: "check-apply", Usage: "check the recommendations in `FILE` against --blueprint"},
			&cli.StringFlag{Name: "blueprint", Usage: "the blueprint.json `FILE` for --check-apply"},
		},
		Action: run,
	}))
}

type summary struct {
	OK bool `json:"ok"`
	*emit.Result
	// Refused lists what is wrong with the extraction or the analysis.
	Refused      audit.Faults  `json:"refused,omitzero"`
	CheckFacts   *audit.Result `json:"check_facts,omitzero"`
	CheckScreens *audit.Result `json:"check_screens,omitzero"`
}

func run(c *cli.Context) error {
	if err := command.NoArgs(c); err != nil {
		return err
	}
	if c.IsSet("check-apply") {
		return checkApply(c)
	}
	if err := command.Require(c, "out-dir"); err != nil {
		return err
	}
	language, err := langflag.Resolve(c.String("lang"))
	if err != nil {
		return err
	}
	writes := c.String("extraction") != "" || c.Bool("upgrade")
	works := writes || c.Bool("check-facts") || c.Bool("check-screens")
	switch {
	case c.Bool("upgrade") && c.IsSet("extraction"):
		return command.Usagef("--upgrade makes the extraction anew; run it without --extraction")
	case c.IsSet("query") && works:
		return command.Usagef("--query only reads; run it without --extraction and the checks")
	case c.IsSet("query"):
		answer, err := query.Run(c.String("out-dir"), c.String("query"))
		if err != nil {
			return err
		}
		return command.Summary(c, answer)
	case !works:
		return command.Usagef("give --extraction to write the documents, or --check-facts, --check-screens or --query to read them")
	}

	var s summary
	if writes {
		s.Result, err = write(c, language)
		if errors.As(err, &s.Refused) {
			return finish(c, s, s.Refused, "mend the records above and run the command again; the earlier documents are unchanged")
		} else if err != nil {
			return err
		}
	}
	var faults audit.Faults
	for _, check := range []struct {
		flag   string
		run    func(string) (audit.Result, error)
		result **audit.Result
	}{{"check-facts", audit.CheckFacts, &s.CheckFacts}, {"check-screens", audit.CheckScreens, &s.CheckScreens}} {
		if c.Bool(check.flag) {
			result, err := check.run(c.String("out-dir"))
			if err != nil {
				return err
			}
			*check.result, faults = &result, append(faults, result.Faults...)
		}
	}
	noteOutdated(c, s.CheckFacts)
	if s.CheckScreens != nil && s.CheckScreens.WithoutTree > 0 {
		command.Notef(c, "%d of the screens have no page tree; extract-blueprint --refresh adds it", s.CheckScreens.WithoutTree)
	}
	return finish(c, s, faults, "undo the change to the files above, or extract the site again with --refresh")
}

func write(c *cli.Context, language string) (*emit.Result, error) {
	if c.Bool("upgrade") {
		return upgrade(c, language)
	}
	emit.Warm()
	x, err := blueprint.ReadExtraction(c.String("extraction"))
	if err != nil {
		return nil, command.Hint(err, "give the extraction.json that extract-blueprint, fetch-snapshot or browser-render wrote")
	}
	if err := emit.Prepare(x, c.String("extraction"), c.String("out-dir")); err != nil {
		return nil, err
	}
	return emit.Write(c.Context, x, emit.Options{OutDir: c.String("out-dir"), LedgerPath: c.String("request-ledger"), Lang: language})
}

// finish prints the summary, and each fault on stderr.
func finish(c *cli.Context, s summary, faults audit.Faults, next string) error {
	s.OK = len(faults) == 0
	if err := command.Summary(c, s); err != nil || s.OK {
		return err
	}
	for _, fault := range faults {
		command.Notef(c, "%v", fault.Error())
	}
	command.Notef(c, "next: %s", next)
	return command.ErrReported
}
