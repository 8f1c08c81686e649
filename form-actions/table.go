package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/width"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/live"
)

// The most characters of a label and of a value in the table. The report on stdout has whole values.
const (
	labelLength = 24
	valueLength = 60
)

var sourceNotes = map[live.Source]string{
	live.FromPage: " (the page's default)",
	live.Unchosen: " (nobody chose this)",
	live.Blank:    "(blank)",
}

// printEntries shows each label of one step beside the value that the server would get.
func printEntries(c *cli.Context, entries []live.Entry) {
	if len(entries) == 0 {
		return
	}
	widest := 0
	for _, e := range entries {
		widest = max(widest, columns(form.Shorten(e.Label, labelLength)))
	}
	if step := entries[0].Step; step > 1 {
		command.Notef(c, "from step %d, the server would get:", step)
	} else {
		command.Notef(c, "the server would get:")
	}
	for _, e := range entries {
		label, value := form.Shorten(e.Label, labelLength), form.Shorten(e.Value, valueLength)
		if e.Shown != "" {
			value = fmt.Sprintf("%s [%s]", form.Shorten(e.Shown, valueLength), value)
		}
		if value += sourceNotes[e.Source]; e.Hidden {
			value += " (out of sight)"
		}
		command.Notef(c, "  %s%s  %s", label, strings.Repeat(" ", widest-columns(label)), value)
	}
}

// columns is how wide a terminal shows the text. A Japanese character takes two.
func columns(text string) (n int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
}
