package lang

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// List joins items as in a sentence.
func (l Lang) List(items []string) string { return strings.Join(items, l.T("format.comma")) }

// Duration rounds d for reading.
func (l Lang) Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return l.T("format.milliseconds", d.Milliseconds())
	case d < 2*time.Minute:
		return l.T("format.seconds", d.Round(100*time.Millisecond).Seconds())
	}
	return l.T("format.minutes", d.Minutes())
}

// Number groups the digits of n.
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Bytes rounds a size for reading.
func Bytes(n int64) string {
	switch {
	case n < 1<<10:
		return fmt.Sprintf("%d B", n)
	case n < 1<<20:
		return fmt.Sprintf("%.0f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}

// Terms names the values of enums.
const Terms Table = "term"

// Term is the readers' name for a value of an enum, or the value itself where it has none.
func (l Lang) Term(value string) string { return Terms.Say(value).In(l) }

// Terms lists the names of values.
func (l Lang) Terms(values []string) string { return Terms.List(values).In(l) }
