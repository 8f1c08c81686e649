// Form-actions turns a contact form into fill, click and send actions, and tries them in a browser.
package main

import (
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
)

func main() {
	var (
		url      = &cli.StringFlag{Name: "url", Usage: "the page's `URL`; it is opened in Chromium, behind the gate"}
		html     = &cli.StringFlag{Name: "html", Usage: "the page as an HTML `FILE`; - is stdin"}
		elements = &cli.StringFlag{Name: "elements", Usage: "a JSON `FILE` of element objects, as extract prints them; - is stdin"}
		actions  = &cli.StringFlag{Name: "actions", Usage: "the plan `FILE`; - is stdin"}
		inquiry  = []cli.Flag{
			&cli.StringFlag{Name: "person", Usage: "`FILE` with the sender's details: JSON, \"label: value\" lines, a mail signature or prose"},
			&cli.StringFlag{Name: "message", Usage: "`FILE` with the text of the inquiry"},
			&cli.StringFlag{Name: "width", Value: string(plan.Auto), Usage: "`RULE`: auto makes Japanese text full-width, full all text, keep none"},
			&cli.StringFlag{Name: "answers", Usage: "`FILE` with \"label: answer\" lines, for questions that the person does not answer"},
		}
		online = append(visit.Flags(), visit.BrowserFlag(),
			&cli.StringFlag{Name: "out-dir", Usage: "`DIR` for the ledger, the evidence and run's screenshots", DefaultText: "a new folder in form-runs for run, else none"})
	)
	os.Exit(command.Main(&cli.App{
		Name:      "form-actions",
		Usage:     "turn a contact form into fill, click and send actions, and try them in a browser",
		UsageText: "form-actions extract|plan|check|run [flags]",
		Description: `Example:
   form-actions plan --url https://example.com/contact --person me.txt --message message.txt > actions.json
   form-actions run --url https://example.com/contact --actions actions.json`,
		Commands: []*cli.Command{{
			Name:        "extract",
			Usage:       "print the page's controls as element objects",
			UsageText:   "form-actions extract (--url URL | --html FILE)",
			Description: "Example:\n   form-actions extract --html contact.html > elements.json",
			Flags:       slices.Concat([]cli.Flag{url, html}, online),
			Action:      extract,
		}, {
			Name:        "plan",
			Usage:       "print the element objects with an action on each that needs one",
			UsageText:   "form-actions plan (--url URL | --html FILE | --elements FILE) --person FILE --message FILE [--answers FILE] [--width auto|full|keep]",
			Description: "Example:\n   form-actions plan --html contact.html --person me.txt --message message.txt > actions.json",
			Flags:       slices.Concat([]cli.Flag{url, html, elements}, inquiry, online),
			Action:      makePlan,
		}, {
			Name:        "check",
			Usage:       "hold a plan to the rules, and name each breach",
			UsageText:   "form-actions check --actions FILE (--url URL | --html FILE | --elements FILE)",
			Description: "Example:\n   form-actions check --actions actions.json --html contact.html",
			Flags:       slices.Concat([]cli.Flag{actions, url, html, elements}, online),
			Action:      checkPlan,
		}, {
			Name:        "run",
			Usage:       "fill the form in Chromium, read it back, and stop before sending",
			UsageText:   "form-actions run --actions FILE --url URL [--person FILE --message FILE] [--answers FILE] [--send [--not-sales]]",
			Description: "With --person and --message, it also fills what appears after a choice or in a later step.\n\nExample:\n   form-actions run --actions actions.json --url https://example.com/contact",
			Flags: slices.Concat([]cli.Flag{actions, url,
				&cli.BoolFlag{Name: "send", Usage: "submit the form, once", DisableDefaultText: true},
				&cli.BoolFlag{Name: "not-sales", Usage: "declare that the message is no sales pitch, for a page that forbids them", DisableDefaultText: true},
			}, inquiry, online),
			Action: run,
		}},
	}))
}
