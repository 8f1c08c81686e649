package main

import (
	"cmp"
	"errors"
	"fmt"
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
	case p != nil && len(p.Frames()) > 0 && c.String("html") != "":
		return "the form may be in a frame, which only --url reads: " + form.Shorten(strings.Join(p.Frames(), " "), 500)
	case p != nil && len(p.Frames()) > 0:
		return "the form may be in a frame that was not loaded; give its address as --url: " + form.Shorten(strings.Join(p.Frames(), " "), 500)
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
	made, err := plan.Make(elements, inquiry)
	if _, wrong := errors.AsType[plan.AnswerError](err); wrong {
		return badFile(c, "answers", err, "correct that answer")
	} else if err != nil {
		return command.Hint(err, "%s", whereElse(c, p))
	}
	for _, note := range made.Notes {
		command.Notef(c, "%s", note)
	}
	for _, answer := range inquiry.Answers {
		if !answer.Used {
			command.Notef(c, "answers: no question in sight fits %q; if it comes in a later step, give run --answers too", answer)
		}
	}
	if p != nil {
		if name := p.Captcha(made.Members[0].Context.Form); name != "" {
			command.Notef(c, "the page has a CAPTCHA (%s), so run --send will refuse", name)
		}
		if ban := p.SalesBan(); ban != "" {
			command.Notef(c, "the page forbids sales messages: %q", ban)
		}
	}
	askFor(c, made.AnswersNeeded)
	return printElements(c, elements)
}

// askFor prints the lines of an answers file, last, so that they are easy to copy.
func askFor(c *cli.Context, lines []string) {
	if len(lines) > 0 {
		command.Notef(c, "# Save these lines in a file, fill them in, and give it as --answers")
	}
	for _, line := range lines {
		command.Notef(c, "%s", line)
	}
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
	later, err := readLater(c)
	if err != nil {
		return err
	}
	job, err := live.NewJob(items, live.Options{
		Send: c.Bool("send"), NotSales: c.Bool("not-sales"), Later: later,
		Preview: func(entries []live.Entry) { printEntries(c, entries) },
	})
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

func verdict(report *live.Report) string {
	switch {
	case report.Stopped != "":
		return "nothing was submitted; " + report.Stopped
	case report.Steps > 1 && report.Outcome == live.NotFilled && len(report.Submissions) > 0:
		return fmt.Sprintf("step %d could not be filled; the server has the steps before it", report.Steps)
	case report.Steps > 1 && report.Outcome == live.Refused && len(report.Submissions) > 0:
		return fmt.Sprintf("refused to send step %d; the server has the steps before it", report.Steps)
	}
	return verdicts[report.Outcome]
}

func narrate(c *cli.Context, report *live.Report) {
	for _, f := range report.Fields {
		if f.Skipped != "" {
			command.Notef(c, "left #%d %q alone: %s", f.Index, f.Label, f.Skipped)
		} else if f.Added {
			command.Notef(c, "added #%d %q to the plan: %s", f.Index, f.Label, form.Shorten(f.Want, 60))
		}
	}
	for _, text := range report.Warnings {
		command.Notef(c, "warning: %s", text)
	}
	command.Notef(c, "%s", verdict(report))
	for _, text := range report.Obstacles {
		command.Notef(c, "  %s", text)
	}
	for _, text := range report.Messages {
		command.Notef(c, "  the page says: %q", text)
	}
	askFor(c, report.AnswersNeeded)
}
