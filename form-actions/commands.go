package main

import (
	"cmp"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/check"
	"github.com/extract-system-blueprint/esb/internal/form/live"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
)

var anySource = []string{"url", "html", "elements"}

func printElements(c *cli.Context, elements []*form.Element) error {
	objects, err := form.Printed(elements)
	if err != nil {
		return err
	}
	return command.Summary(c, objects)
}

// whereElse says where a form may be that was not found.
func whereElse(c *cli.Context, p *page.Page) string {
	switch {
	case p != nil && len(p.Frames()) > 0:
		return "the form may be in a frame; give its address as --url: " + form.Shorten(strings.Join(p.Frames(), " "), 500)
	case c.String("html") != "":
		return "if a script builds the form, use --url"
	}
	return "give the page that holds the form itself"
}

func extract(c *cli.Context) error {
	if err := usage(c, anySource[:2]); err != nil {
		return err
	}
	elements, p, err := readForm(c)
	if err != nil {
		return err
	}
	if len(elements) == 0 {
		command.Notef(c, "the page has no controls; %s", whereElse(c, p))
	}
	return printElements(c, elements)
}

func makePlan(c *cli.Context) error {
	if err := usage(c, anySource, "person", "message"); err != nil {
		return err
	}
	inquiry, err := readInquiry(c)
	if err != nil {
		return err
	}
	elements, p, err := readForm(c)
	if err != nil {
		return err
	}
	members, notes, err := plan.Make(elements, inquiry)
	if err != nil {
		return command.Hint(err, "%s", whereElse(c, p))
	}
	for _, note := range notes {
		command.Notef(c, "%s", note)
	}
	if p != nil {
		if name := p.Captcha(members[0].Context.Form); name != "" {
			command.Notef(c, "the page has a CAPTCHA (%s), so run --send will refuse", name)
		}
		if ban := p.SalesBan(); ban != "" {
			command.Notef(c, "the page forbids sales messages: %q", ban)
		}
	}
	return printElements(c, elements)
}

func checkPlan(c *cli.Context) error {
	if err := usage(c, anySource, "actions"); err != nil {
		return err
	}
	text, err := form.ReadFile(c.String("actions"), form.MaxFileBytes)
	if err != nil {
		return badFile(c, "actions", err, planHint)
	}
	elements, p, err := readForm(c)
	if err != nil {
		return err
	}
	report := check.Plan(text, elements, p)
	for _, f := range report.Breaches {
		command.Notef(c, "%s", strings.TrimSuffix(f.Rule+": "+f.Message+": "+f.XPath, ": "))
	}
	for _, f := range report.Warnings {
		command.Notef(c, "warning: %s", f.Message)
	}
	if err := command.Summary(c, report); err != nil || report.OK {
		return err
	}
	return command.ErrReported
}

const planHint = "give a plan as form-actions plan prints it"

func run(c *cli.Context) error {
	if err := usage(c, nil, "actions", "url"); err != nil {
		return err
	}
	if c.Bool("not-sales") && !c.Bool("send") {
		return command.Usagef("--not-sales goes with --send")
	}
	items, err := readElements(c, "actions", planHint)
	if err != nil {
		return err
	}
	job, err := live.NewJob(items, c.Bool("send"), c.Bool("not-sales"))
	if err != nil {
		return badFile(c, "actions", err, planHint)
	}
	dir, err := runFolder(c)
	if err != nil {
		return err
	}
	session, err := live.Open(c, dir)
	if err != nil {
		_ = os.Remove(dir) // only if it is still empty
		return err
	}
	defer session.Close()
	report, err := session.Run(job)
	narrate(c, report)
	if err := cmp.Or(command.Summary(c, report), err); err != nil || report.Outcome == live.Filled || report.Outcome == live.Sent {
		return err
	}
	return command.ErrReported
}

func runFolder(c *cli.Context) (string, error) {
	if dir := c.String("out-dir"); dir != "" {
		return dir, nil
	}
	if err := os.MkdirAll("form-runs", 0o755); err != nil {
		return "", command.Hint(err, "name a folder that you can write to with --out-dir")
	}
	return os.MkdirTemp("form-runs", time.Now().Format("20060102-150405-"))
}

var verdicts = map[live.Outcome]string{
	live.Filled:     "the form is filled, and nothing was submitted",
	live.NotFilled:  "the form could not be filled, and nothing was submitted",
	live.Refused:    "refused to send",
	live.Mismatch:   "stopped at the confirmation page",
	live.Validation: "the form reports validation errors",
	live.Sent:       "sent",
	live.Unknown:    "the outcome is unknown",
}

func narrate(c *cli.Context, report *live.Report) {
	for _, f := range report.Fields {
		if f.Skipped != "" {
			command.Notef(c, "left #%d %q alone: %s", f.Index, f.Label, f.Skipped)
		}
	}
	command.Notef(c, "%s", verdicts[report.Outcome])
	for _, text := range report.Obstacles {
		command.Notef(c, "  %s", text)
	}
	for _, text := range report.Messages {
		command.Notef(c, "  the page says: %q", text)
	}
}
