package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/answers"
	"github.com/extract-system-blueprint/esb/internal/form/live"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

const maxMessageBytes = 1 << 20

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// usage checks that the command has the required flags, and exactly one of the sources.
func usage(c *cli.Context, sources []string, required ...string) error {
	if err := command.NoArgs(c); err != nil {
		return err
	}
	if given := slices.DeleteFunc(slices.Clone(sources), func(flag string) bool { return c.String(flag) == "" }); len(given) != 1 && sources != nil {
		return command.Usagef("give exactly one of --%s", strings.Join(sources, ", --"))
	}
	if piped := slices.DeleteFunc(slices.Concat(sources, []string{"actions", "person", "message", "answers"}), func(flag string) bool { return c.String(flag) != "-" }); len(piped) > 1 {
		return command.Usagef("only one of --%s can read stdin", strings.Join(piped, ", --"))
	}
	return command.Require(c, required...)
}

// badFile reports a file that cannot be used.
func badFile(c *cli.Context, flag string, err error, next string) error {
	if path := c.String(flag); !strings.Contains(err.Error(), path+":") && !strings.HasPrefix(err.Error(), path+" ") {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--%s %w", flag, err), Next: next}
}

func readElements(c *cli.Context, flag, next string) ([]*form.Element, error) {
	data, err := form.ReadFile(c.String(flag), form.MaxFileBytes)
	if err != nil {
		return nil, badFile(c, flag, err, next)
	}
	data, _ = form.Unfence(data)
	elements, err := form.Decode(data)
	if err != nil {
		return nil, badFile(c, flag, err, next)
	}
	return elements, nil
}

// readForm returns the elements of the command's source, and their page unless that is --elements.
func readForm(c *cli.Context) (elements []*form.Element, p *page.Page, err error) {
	switch {
	case c.String("elements") != "":
		elements, err = readElements(c, "elements", "give a JSON array of element objects, as form-actions extract prints it")
		return elements, nil, err
	case c.String("html") != "":
		if p, err = page.Read(c.String("html")); err != nil {
			return nil, nil, badFile(c, "html", err, "give the page as a saved HTML file, or use --url")
		}
	default:
		if p, err = render(c); err != nil {
			return nil, nil, err
		}
	}
	return p.Elements, p, nil
}

func render(c *cli.Context) (_ *page.Page, err error) {
	dir := c.String("out-dir")
	if dir == "" {
		if dir, err = os.MkdirTemp("", "form-actions-"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	}
	session, err := live.Open(c, dir)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.Page()
}

// readTyped returns a file that the user wrote, with its letters composed and without a terminal's colour codes.
func readTyped(c *cli.Context, flag string, limit int64) ([]byte, error) {
	data, err := form.ReadFile(c.String(flag), limit)
	return []byte(vocab.Composed(colourCode.ReplaceAllString(string(data), ""))), err
}

const answersHint = `write one answer on each line, as "label: answer"; plan prints the lines to fill in`

func readAnswers(c *cli.Context) (sheet answers.Sheet, _ error) {
	if c.String("answers") == "" {
		return nil, nil
	}
	var notes []string
	data, err := readTyped(c, "answers", answers.MaxBytes)
	if err == nil {
		sheet, notes, err = answers.Parse(data)
	}
	if err != nil {
		return nil, badFile(c, "answers", err, answersHint)
	}
	for _, note := range notes {
		command.Notef(c, "answers: %s", note)
	}
	return sheet, nil
}

// readLater returns what run answers later questions with, or nil if it was given nothing.
func readLater(c *cli.Context) (*plan.Inquiry, error) {
	switch person, message := c.String("person") != "", c.String("message") != ""; {
	case person != message:
		return nil, command.Usagef("--person and --message go together")
	case !person && c.String("answers") == "":
		return nil, nil
	}
	inquiry, err := readInquiry(c)
	return &inquiry, err
}

func readInquiry(c *cli.Context) (inquiry plan.Inquiry, err error) {
	if inquiry.Width, err = command.OneOf(c, "width", plan.Auto, plan.Full, plan.Keep); err != nil {
		return inquiry, err
	}
	if inquiry.Answers, err = readAnswers(c); err != nil || c.String("person") == "" {
		return inquiry, err
	}
	var notes []string
	data, err := readTyped(c, "person", person.MaxBytes)
	if err == nil {
		inquiry.Person, notes, err = person.Parse(data)
	}
	if err != nil {
		return inquiry, badFile(c, "person", err, `write one detail on each line, such as "氏名: 山田 太郎" or "Email: taro@example.com", or JSON with keys such as "family_name"`)
	}
	for _, note := range notes {
		command.Notef(c, "person: %s", note)
	}
	data, err = readTyped(c, "message", maxMessageBytes)
	for _, note := range inquiry.ReadMessage(string(data)) {
		command.Notef(c, "message: %s", note)
	}
	if err == nil && inquiry.Message == "" {
		err = fmt.Errorf("%s is empty", c.String("message"))
	}
	if err != nil {
		return inquiry, badFile(c, "message", err, "save the text of the inquiry in a UTF-8 file, and give its path")
	}
	return inquiry, nil
}
