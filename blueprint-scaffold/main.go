// Blueprint-scaffold makes a starter project from a blueprint, offline.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "blueprint-scaffold",
		Usage:     "make a React project of a blueprint's site, offline",
		UsageText: "blueprint-scaffold BLUEPRINT --out-dir DIR [flags]",
		Description: `Example:
   blueprint-scaffold blueprints/example.com --out-dir my-app
   cd my-app && npm install && npm run dev`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out-dir", Usage: "the new or empty `FOLDER` for the project"},
			&cli.StringFlag{Name: "content", Value: string(scaffold.Placeholder), Usage: "`KIND` of words and pictures: placeholder, or original for a blueprint made with --own-site"},
			&cli.StringFlag{Name: "framework", Value: string(react.Vite), Usage: "`NAME` of what routes and builds the project: vite, with React Router, or next"},
			langflag.Flag(),
			visit.BrowserFlag(),
		},
		Action: run,
	}))
}

type summary struct {
	OK            bool             `json:"ok"`
	OutDir        string           `json:"out_dir"`
	Content       scaffold.Content `json:"content"`
	Framework     react.Framework  `json:"framework"`
	Server        bool             `json:"server"`
	Routes        []string         `json:"routes"`
	Layouts       int              `json:"layouts"`
	Components    int              `json:"components"`
	Collections   map[string]int   `json:"collections"`
	NamedRules    int              `json:"named_rules"`
	NamedOnce     int              `json:"named_rules_used_once"`
	Files         int              `json:"files"`
	NotReproduced []string         `json:"not_reproduced"`
}

func run(c *cli.Context) error {
	if c.NArg() != 1 {
		return command.Usagef("give one blueprint's folder")
	}
	if err := command.Require(c, "out-dir"); err != nil {
		return err
	}
	content, err := command.OneOf(c, "content", scaffold.Placeholder, scaffold.Original)
	if err != nil {
		return err
	}
	framework, err := command.OneOf(c, "framework", react.Vite, react.Next)
	if err != nil {
		return err
	}
	language, err := langflag.Resolve(c.String("lang"))
	if err != nil {
		return err
	}
	options := scaffold.Options{Blueprint: c.Args().First(), Content: content, Framework: framework, Lang: lang.Lang(language), BrowserBin: c.String("browser-bin")}
	p, err := scaffold.Generate(c.Context, options)
	if err != nil {
		return err
	}
	dir := c.String("out-dir")
	if err := p.Write(dir); err != nil {
		return err
	}
	command.Notef(c, "next: cd %s && npm install && npm run dev", command.Quote(dir))
	return command.Summary(c, summary{true, dir, content, framework, p.HasServer, p.Routes, p.Layouts, p.Components, p.Collections, p.NamedRules, p.NamedOnce, len(p.Files), p.NotReproduced})
}
