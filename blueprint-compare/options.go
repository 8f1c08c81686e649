package main

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// The limits of --widths.
const (
	narrowest, widest = 240, 3840
	mostWidths        = 12
)

// readOptions reads where the rebuild is, and the flags that say how to score it.
func readOptions(c *cli.Context, rebuild string) (opts compare.Options, err error) {
	if opts.Terms, err = visit.Terms(c); err != nil {
		return opts, err
	}
	if opts.Parts, err = readParts(c); err != nil {
		return opts, err
	}
	if opts.Widths, err = readWidths(c); err != nil {
		return opts, err
	}
	if opts.Moves, err = readMoves(c); err != nil {
		return opts, err
	}
	asksForWords := slices.Contains(opts.Parts, finding.Words)
	if c.Bool("same-words") && !asksForWords {
		opts.Parts = append(opts.Parts, finding.Words)
	}
	// Alone, the words are all that there is to count.
	opts.SameWords = c.Bool("same-words") || asksForWords && len(opts.Parts) == 1
	if !isFolder(rebuild) {
		if opts.URL, err = visit.Target(rebuild); err == nil {
			opts.Access, err = login.ReadFlags(c, opts.URL)
		}
		return opts, err
	}
	if given := command.Given(c, "login-url", "username", "storage-state"); len(given) > 0 {
		return opts, command.Usagef("%s is for a running app; start it, and give its URL", given[0])
	}
	opts.Folder = rebuild
	return opts, compare.CheckFolder(rebuild)
}

func items(list string) []string {
	return strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == '、' || unicode.IsSpace(r) })
}

func readParts(c *cli.Context) (parts []finding.Part, err error) {
	if !c.IsSet("parts") || c.String("parts") == "all" {
		return finding.Parts, nil
	}
	named := items(c.String("parts"))
	for _, part := range finding.Parts {
		if slices.Contains(named, string(part)) {
			parts = append(parts, part)
		}
	}
	if slices.Sort(named); len(parts) == 0 || len(parts) < len(slices.Compact(named)) {
		return nil, command.Usagef("--parts takes some of looks, controls, pages, links and words, such as --parts looks,controls")
	}
	return parts, nil
}

func readMoves(c *cli.Context) (moves []compare.Move, err error) {
	for _, given := range c.StringSlice("moved") {
		from, to, found := strings.Cut(strings.TrimSpace(given), "=/") // a query in OLD may have a "=" too
		if !found || !strings.HasPrefix(from, "/") {
			return nil, command.Usagef("--moved takes two paths, such as --moved /plants=/products")
		}
		if plain, err := url.PathUnescape(from); err == nil && !strings.Contains(from, "?") {
			from = plain
		}
		moves = append(moves, compare.Move{From: from, To: "/" + to})
	}
	return moves, nil
}

func readWidths(c *cli.Context) (widths []int, err error) {
	if !c.IsSet("widths") {
		return compare.DefaultWidths, nil
	} else if c.String("widths") == "none" {
		return nil, nil
	}
	for _, item := range items(c.String("widths")) {
		width, err := strconv.Atoi(strings.TrimSuffix(item, "px"))
		if err != nil || width < narrowest || width > widest || len(widths) == mostWidths {
			return nil, command.Usagef("--widths takes none, or up to %d widths from %d to %d, such as --widths 768,1100", mostWidths, narrowest, widest)
		}
		widths = append(widths, width)
	}
	slices.Sort(widths)
	return slices.Compact(widths), nil
}
