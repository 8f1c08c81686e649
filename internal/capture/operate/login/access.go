// Package login enters an app that is the user's own, by its login form or with
// a session that Playwright saved, and tells when the session has ended.
package login

import (
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// PasswordVariable holds the password, which must not stand on a command line.
const PasswordVariable = "ESB_PASSWORD"

const maxStateBytes = 32 << 20

// Flags are those of every command that logs in.
func Flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "login-url", Usage: "`URL` or path of the login form; needs --own-site"},
		&cli.StringFlag{Name: "username", Usage: "log in as `NAME`, with the password in " + PasswordVariable},
		&cli.StringFlag{Name: "storage-state", Usage: "a session `FILE` saved by Playwright, in place of a login; needs --own-site"},
	}
}

// Access is the way in that the user gave. At most one is set.
type Access struct {
	Login *Credentials
	State *State
}

// Given reports whether there is a way in.
func (a Access) Given() bool { return a.Login != nil || a.State != nil }

// Named returns the addresses that the user gave.
func (a Access) Named(target *url.URL) []*url.URL {
	if a.Login == nil {
		return []*url.URL{target}
	}
	return []*url.URL{target, a.Login.URL}
}

// NeedOwnSite refuses any of flags that is given without --own-site.
func NeedOwnSite(c *cli.Context, flags ...string) error {
	for _, name := range flags {
		if len(command.Given(c, name)) > 0 && !c.Bool("own-site") {
			return &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--%s needs --own-site", name), Next: "add --own-site only if the app is yours"}
		}
	}
	return nil
}

// Resolve reads a path or a URL of target's site as people type them.
func Resolve(target *url.URL, typed string) (*url.URL, error) {
	if strings.HasPrefix(typed, target.Host) {
		typed = target.Scheme + "://" + typed
	}
	return weburl.Resolve(target, typed)
}

// ReadFlags reads Flags, and takes the password out of the environment.
func ReadFlags(c *cli.Context, target *url.URL) (a Access, err error) {
	if err := NeedOwnSite(c, "login-url", "username", "storage-state"); err != nil {
		return a, err
	}
	switch byForm, byState := c.IsSet("login-url") || c.IsSet("username"), c.IsSet("storage-state"); {
	case byForm && byState:
		err = command.Usagef("give either --storage-state, or --login-url and --username")
	case byForm:
		a.Login, err = readCredentials(c, target)
	case byState:
		a.State, err = readState(c.String("storage-state"), target)
	}
	return a, err
}

func readState(path string, target *url.URL) (state *State, err error) {
	data, err := textfile.Read(path, maxStateBytes)
	if err == nil {
		state, err = ParseState(data)
	}
	if err == nil && !state.Covers(target) {
		err = fmt.Errorf("it holds nothing for %s; localhost and 127.0.0.1 are different hosts", target.Host)
	}
	if err != nil {
		return nil, &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("--storage-state %s: %w", path, err), Next: "save one with `npx playwright open --save-storage=state.json URL`"}
	}
	return state, nil
}

func readCredentials(c *cli.Context, target *url.URL) (*Credentials, error) {
	if err := command.Require(c, "login-url", "username"); err != nil {
		return nil, err
	}
	password := strings.TrimRight(os.Getenv(PasswordVariable), "\r\n")
	if password == "" {
		return nil, &command.Error{Code: command.ExitUsage, Err: fmt.Errorf("%s is not set", PasswordVariable), Next: "export it, such as with: read -rs ESB_PASSWORD; export ESB_PASSWORD"}
	}
	u, err := Resolve(target, strings.TrimSpace(c.String("login-url")))
	if err != nil {
		return nil, command.Usagef("--login-url: %w", err)
	}
	// The browser has no use for it, and would inherit it.
	return &Credentials{URL: u, Username: c.String("username"), Password: password}, os.Unsetenv(PasswordVariable)
}
