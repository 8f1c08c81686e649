package recon

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
)

const (
	passwordVariable = "ESB_PASSWORD"
	maxRoutesBytes   = 1 << 20
	maxStateBytes    = 32 << 20
)

// Flags are site-recon's.
func Flags() []cli.Flag {
	return append([]cli.Flag{
		&cli.StringFlag{Name: "out-dir", Value: ".work/monkey-test", Usage: "the output `FOLDER`"},
		&cli.IntFlag{Name: "max-pages", Value: 20, Usage: "follow links to at most `N` pages; over 20 needs --own-site"},
		&cli.StringFlag{Name: "routes", Usage: "`FILE` with one path or URL a line, visited first"},
		&cli.BoolFlag{Name: "interact", Usage: "submit forms and click buttons, under safe mode; needs --own-site", DisableDefaultText: true},
		&cli.IntFlag{Name: "max-actions", Value: 15, Usage: "submit or click at most `N` times"},
		&cli.StringFlag{Name: "login-url", Usage: "`URL` or path of the login form; needs --own-site"},
		&cli.StringFlag{Name: "username", Usage: "log in as `NAME`, with the password in " + passwordVariable},
		&cli.StringFlag{Name: "storage-state", Usage: "a session `FILE` saved by Playwright, in place of a login; needs --own-site"},
		visit.BrowserFlag(),
	}, visit.Flags()...)
}

// request is what the command line asks for.
type request struct {
	explore.Options
	terms authz.Terms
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
	for _, name := range []string{"interact", "login-url", "username", "storage-state"} {
		if len(command.Given(c, name)) > 0 && !c.Bool("own-site") {
			return r, &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--%s needs --own-site", name), Next: "add --own-site only if the app is yours"}
		}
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
	case c.Bool("interact"):
		r.MaxActions = c.Int("max-actions")
	}
	return r, cmp.Or(r.readLogin(c), r.readRoutes(c.String("routes")))
}

// resolve reads a path or a URL as people type them.
func (r *request) resolve(typed string) (*url.URL, error) {
	if strings.HasPrefix(typed, r.Target.Host) {
		typed = r.Target.Scheme + "://" + typed
	}
	return weburl.Resolve(r.Target, typed)
}

func (r *request) readLogin(c *cli.Context) (err error) {
	byForm := c.IsSet("login-url") || c.IsSet("username")
	if c.IsSet("storage-state") {
		if byForm {
			return command.Usagef("give either --storage-state, or --login-url and --username")
		}
		data, err := textfile.Read(c.String("storage-state"), maxStateBytes)
		if err == nil {
			r.State, err = explore.ParseState(data)
		}
		if err == nil && !r.State.Covers(r.Target) {
			err = fmt.Errorf("it holds nothing for %s; localhost and 127.0.0.1 are different hosts", r.Target.Host)
		}
		if err != nil {
			return &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--storage-state %s: %w", c.String("storage-state"), err), Next: "save one with `npx playwright open --save-storage=state.json URL`"}
		}
	}
	if !byForm {
		return nil
	}
	if err := command.Require(c, "login-url", "username"); err != nil {
		return err
	}
	r.Login = &explore.Credentials{Username: c.String("username"), Password: strings.TrimRight(os.Getenv(passwordVariable), "\r\n")}
	if r.Login.Password == "" {
		return &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("%s is not set", passwordVariable), Next: "export it, such as with: read -rs ESB_PASSWORD; export ESB_PASSWORD"}
	}
	if r.Login.URL, err = r.resolve(strings.TrimSpace(c.String("login-url"))); err != nil {
		return command.Usagef("--login-url: %w", err)
	}
	// The browser has no use for it, and would inherit it.
	return os.Unsetenv(passwordVariable)
}

var (
	template = regexp.MustCompile(`/[:*]|[\[{<]\D`)
	comment  = regexp.MustCompile(`^#($|[^/!])|\s#.*`)
	address  = regexp.MustCompile(`^([/#?.]|(?i:https?://)|[a-z\d_-]+$|[^\s/]+[/.])\S*$`)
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
		u, err := r.resolve(line)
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
