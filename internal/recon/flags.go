package recon

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/recon/digest"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/suite"
)

const (
	maxRoutesBytes = 1 << 20
	keepTests      = "choose a new folder for --tests, or move that file away"
)

// Flags are site-recon's.
func Flags() []cli.Flag {
	return slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "out-dir", Value: ".work/monkey-test", Usage: "the output `FOLDER`"},
		&cli.IntFlag{Name: "max-pages", Value: 20, Usage: "follow links to at most `N` pages; over 20 needs --own-site"},
		&cli.StringFlag{Name: "routes", Usage: "`FILE` with one path or URL a line, visited first"},
		&cli.StringSliceFlag{Name: "include", Usage: "visit and act only at or below `PATH`; may be repeated"},
		&cli.StringSliceFlag{Name: "exclude", Usage: "leave out `PATH` and all below it; may be repeated"},
		&cli.BoolFlag{Name: "interact", Usage: "submit forms and click buttons, under safe mode; needs --own-site", DisableDefaultText: true},
		&cli.IntFlag{Name: "max-actions", Value: 15, Usage: "submit or click at most `N` times, the replays of --tests included"},
		&cli.StringFlag{Name: "tests", Usage: "also write a Playwright project to `FOLDER`, with a test for each page and workflow"},
	}, login.Flags(), []cli.Flag{visit.BrowserFlag()}, visit.Flags())
}

// request is what the command line asks for.
type request struct {
	explore.Options
	terms authz.Terms
	vault *secret.Vault
	// tests is the folder of the Playwright project, or "".
	tests string
	// templates are the lines of --routes that need a value, such as /items/:id.
	templates []string
}

func readFlags(c *cli.Context) (r request, err error) {
	if c.NArg() != 1 {
		return r, command.Usagef("give one URL, such as http://localhost:3000/")
	}
	if r.Target, err = visit.Target(c.Args().First()); err != nil {
		return r, err
	}
	if r.terms, err = visit.Terms(c); err != nil {
		return r, err
	}
	if err := login.NeedOwnSite(c, "interact"); err != nil {
		return r, err
	}
	r.terms.Mode, r.MaxPages = authz.FullSite, c.Int("max-pages")
	if c.Bool("own-site") {
		r.terms.Overrides.MaxPages = 0 // a login or an action loads pages again, and those do not count
	}
	switch {
	case c.IsSet("max-actions") && !c.Bool("interact"):
		return r, command.Usagef("--max-actions needs --interact")
	case c.Int("max-actions") < 1:
		return r, command.Usagef("--max-actions must be 1 or more")
	case c.String("out-dir") == "":
		return r, command.Usagef("--out-dir is empty")
	case c.IsSet("tests") && c.String("tests") == "":
		return r, command.Usagef("--tests is empty")
	case c.Bool("interact"):
		r.MaxActions = c.Int("max-actions")
	}
	if r.tests = c.String("tests"); r.tests != "" {
		r.Workflows = digest.Workflows
		if err := suite.CheckFolder(r.tests); err != nil {
			return r, &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--tests: %w", err), Next: keepTests}
		}
	}
	if r.Access, err = login.ReadFlags(c, r.Target); err != nil {
		return r, err
	}
	if r.Include, err = readParts(c, "include", r.Target); err != nil {
		return r, err
	}
	if r.Exclude, err = readParts(c, "exclude", r.Target); err != nil {
		return r, err
	}
	if slices.ContainsFunc(r.Exclude, func(p explore.Part) bool { return p.Covers(r.Target) }) {
		return r, command.Usagef("--exclude covers the URL to start from; start elsewhere, or name a narrower path")
	}
	return r, r.readRoutes(c.String("routes"))
}

// readParts reads the paths or URLs of --include or --exclude.
func readParts(c *cli.Context, flag string, target *url.URL) (parts []explore.Part, _ error) {
	for _, text := range c.StringSlice(flag) {
		u, err := login.Resolve(target, text)
		if err != nil || !partStart.MatchString(text) || weburl.Origin(u) != weburl.Origin(target) {
			return nil, command.Usagef("--%s %q is no path of %s; write it as /admin/users or #/settings", flag, text, weburl.Origin(target))
		}
		parts = append(parts, explore.NewPart(u))
	}
	return parts, nil
}

var (
	partStart = regexp.MustCompile(`^(/|#[/!]|(?i:https?://))`)
	template  = regexp.MustCompile(`/[:*]|[\[{<]\D`)
	comment   = regexp.MustCompile(`^#($|[^/!])|\s#.*`)
	address   = regexp.MustCompile(`^([/#?.]|(?i:https?://)|[a-z\d_-]+$|[^\s/]+[/.])\S*$`)
)

// readRoutes reads one path or URL a line. A first line that is neither is a title.
func (r *request) readRoutes(path string) error {
	if path == "" {
		return nil
	}
	data, err := textfile.Read(path, maxRoutesBytes)
	if err != nil {
		return command.Usagef("--routes: %w", err)
	}
	if !utf8.Valid(data) || strings.ContainsRune(string(data), 0) {
		return command.Usagef("--routes: %s is not UTF-8; save it as UTF-8", path)
	}
	for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r", "\n"), "\n") {
		line = strings.TrimSpace(line)
		if at := comment.FindStringIndex(line); at != nil {
			line = line[:at[0]]
		}
		line = strings.Trim(line, "\"', \t")
		u, err := login.Resolve(r.Target, line)
		switch first := len(r.Seeds)+len(r.templates) == 0; {
		case line == "":
		case !address.MatchString(line) && line[0] != '/' && first:
		case err != nil || !address.MatchString(line) && line[0] != '/':
			return command.Usagef("%s:%d: %q is no path or http(s) URL; write one a line, such as /settings", path, i+1, line)
		case template.MatchString(strings.Split(line, "?")[0]):
			r.templates = append(r.templates, line)
		default:
			r.Seeds = append(r.Seeds, u)
		}
	}
	if len(r.Seeds)+len(r.templates) == 0 {
		return command.Usagef("--routes: %s holds no path or URL; write one a line, such as /settings", path)
	}
	return nil
}
