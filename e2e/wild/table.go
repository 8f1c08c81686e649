package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// column is one figure. of is false for a row that lacks it.
type column struct {
	name     string
	decimals int
	of       func(r row) (float64, bool)
}

func columns() []column {
	all := []column{
		{"captured", 0, func(r row) (float64, bool) {
			if r.scored == nil {
				return 0, false
			}
			return float64(len(r.scored.Pages)), true
		}},
		{"score", 1, func(r row) (float64, bool) {
			if r.scored == nil {
				return 0, false
			}
			return r.scored.Score, true
		}},
	}
	for _, part := range finding.Parts {
		all = append(all, column{string(part), 1, func(r row) (score float64, ok bool) {
			if r.scored != nil {
				score, ok = r.scored.Parts[part]
			}
			return score, ok
		}})
	}
	code := func(name string, decimals int, of func(*figures) float64) column {
		return column{name, decimals, func(r row) (float64, bool) {
			if r.figures == nil {
				return 0, false
			}
			return of(r.figures), true
		}}
	}
	return append(all,
		code("files", 0, func(f *figures) float64 { return f.files }),
		code("markup_kb", 0, func(f *figures) float64 { return f.markupKB }),
		code("css_kb", 0, func(f *figures) float64 { return f.cssKB }),
		code("classes_per_element", 1, func(f *figures) float64 { return f.classesPerElement }),
		code("repeated_classes", 2, func(f *figures) float64 { return f.repeatedClasses }),
		code("off_scale_classes", 2, func(f *figures) float64 { return f.offScaleClasses }),
		code("elements_per_file", 0, func(f *figures) float64 { return f.elementsPerFile }),
		code("most_props", 0, func(f *figures) float64 { return f.mostProps }),
		code("filler_names", 0, func(f *figures) float64 { return f.fillerNames }),
		code("squeeze", 1, func(f *figures) float64 { return f.squeeze }),
	)
}

// printTable gives a line for each site and one for the medians, without the columns that no site has.
func printTable(out io.Writer, rows []row) error {
	lines := [][]string{{"site"}}
	for _, r := range rows {
		lines = append(lines, []string{r.name})
	}
	lines = append(lines, []string{"median"})
	addColumn := func(cells []string) {
		for i, cell := range cells {
			lines[i] = append(lines[i], cell)
		}
	}
	for _, c := range columns() {
		cells, values := []string{c.name}, []float64{}
		for _, r := range rows {
			cell := "-"
			if value, ok := c.of(r); ok {
				cell, values = fmt.Sprintf("%.*f", c.decimals, value), append(values, value)
			}
			cells = append(cells, cell)
		}
		if slices.Sort(values); len(values) > 0 {
			median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
			addColumn(append(cells, fmt.Sprintf("%.*f", c.decimals, median)))
		}
	}
	working, remarks := []string{"working"}, []string{"first difference"}
	for _, r := range rows {
		working, remarks = append(working, r.working()), append(remarks, command.Printable(r.remark()))
	}
	addColumn(append(working, "-"))
	addColumn(append(remarks, ""))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(table, strings.Join(line, "\t"))
	}
	return table.Flush()
}

// working says how many of the controls and forms that were tried have no fault.
func (r row) working() string {
	if r.scored == nil {
		return "-"
	}
	working := 0
	for _, c := range r.scored.Controls {
		if c.Fault == "" {
			working++
		}
	}
	return fmt.Sprintf("%d/%d", working, len(r.scored.Controls))
}

func (r row) remark() string {
	if r.failure != nil {
		return "FAILED " + r.failure.Error()
	} else if r.scored == nil || len(r.scored.Differences) == 0 {
		return ""
	}
	d := r.scored.Differences[0]
	return strings.Join(strings.Fields(fmt.Sprint(d.Property, " ", d.Label, " ", d.View)), " ")
}
