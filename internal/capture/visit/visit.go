// Package visit holds what every command that goes to a site shares: the flags
// that set its terms, and opening a gate on them.
package visit

import (
	"errors"
	"io/fs"
	"net/url"
	"runtime"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Flags are --assets, --own-site and --operator-policy.
func Flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "assets", Value: string(authz.AssetsNeeded), Usage: "`MODE` for other origins: needed fetches what a page needs, same-origin nothing"},
		&cli.BoolFlag{Name: "own-site", Usage: "the site is yours: no pauses, no robots.txt, no budget, and a page's own POSTs go through", DisableDefaultText: true},
		&cli.StringFlag{Name: "operator-policy", Usage: "JSON `FILE` with related origins, a terms-of-service decision and other limits"},
	}
}

// CrawlFlags are --crawl-mode and --max-pages.
func CrawlFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "crawl-mode", Value: string(authz.Single), Usage: "`MODE`: single or full_site"},
		&cli.IntFlag{Name: "max-pages", Usage: "lower the page budget to `N`, or set it with --own-site", DefaultText: "by mode"},
	}
}

// BrowserFlag is --browser-bin.
func BrowserFlag() cli.Flag {
	return &cli.StringFlag{Name: "browser-bin", Usage: "`PATH` of Chromium or Chrome", DefaultText: "ESB_BROWSER_BIN, then PATH"}
}

// Terms reads those of Flags and CrawlFlags that the command has.
func Terms(c *cli.Context) (t authz.Terms, err error) {
	t.Overrides = authz.Overrides{OwnSite: c.Bool("own-site"), MaxPages: c.Int("max-pages")}
	if c.IsSet("max-pages") && t.Overrides.MaxPages < 1 {
		return t, command.Usagef("--max-pages must be 1 or more")
	}
	if c.IsSet("assets") {
		if t.Assets, err = command.OneOf(c, "assets", authz.AssetsNeeded, authz.AssetsSameOrigin); err != nil {
			return t, err
		}
	}
	if c.IsSet("crawl-mode") {
		if t.Mode, err = command.OneOf(c, "crawl-mode", authz.Single, authz.FullSite); err != nil {
			return t, err
		}
	}
	if path := c.String("operator-policy"); path != "" {
		if t.Overrides.OperatorPolicy, err = authz.ReadPolicy(path); err != nil {
			return t, &command.Error{Code: command.ExitUsage, Err: err, Next: `mend the policy; an example: {"related_origins": ["https://docs.example.com"], "terms_of_service": "allow", "limits": {"max_pages": 50}}`}
		}
	}
	return t, nil
}

// Target reads a URL from the command line.
func Target(typed string) (*url.URL, error) {
	u, err := weburl.Parse(typed)
	if err != nil {
		return nil, &command.Error{Code: command.ExitUsage, Err: err, Next: "give a web address such as https://example.com/"}
	}
	return u, nil
}

// Issue starts evidence for target, with the robots rules that still hold in
// the evidence file at earlier, if there is one.
func Issue(target *url.URL, terms authz.Terms, earlier string) (*authz.Evidence, error) {
	e := authz.Issue(target, terms, time.Now())
	old, err := authz.ReadEvidence(earlier)
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	} else if err != nil {
		return nil, command.Hint(err, "move %s away, and it is issued anew", earlier)
	}
	e.Inherit(old, time.Now())
	return e, nil
}

// Open opens a gate and classifies target through it. It fails, with the next
// step, unless the target may be fetched.
func Open(c *cli.Context, target *url.URL, cfg gate.Config) (*gate.Gate, error) {
	if cfg.Notify == nil {
		cfg.Notify = func(text string) { command.Notef(c, "%s", text) }
	}
	g, err := gate.Open(c.Context, cfg)
	if err != nil {
		return nil, err
	}
	d, err := g.Classify(c.Context, target)
	if err == nil && !d.Allowed() {
		err = Explain(&authz.Refusal{Decision: d, URL: target.String()}, g.Evidence())
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// Explain adds the user's next step to a refusal of the page that they asked
// for. Other errors pass unchanged.
func Explain(err error, e *authz.Evidence) error {
	refusal, ok := gate.AsRefusal(err)
	if !ok {
		return err
	}
	reason := refusal.Reason
	if u, err := weburl.Absolute(refusal.URL); err == nil && reason == authz.RobotsUnknown {
		if known := e.Find(weburl.Origin(u)); known != nil {
			reason = known.Cause
		}
	}
	if reason == authz.NetworkError && strings.Contains(refusal.Detail, gate.HandshakeFailed) {
		return command.Hint(err, "the server answers, but not with TLS 1.2 or later for this host name; check the name and the port, or try http://")
	}
	if next, ok := nextSteps[reason]; ok {
		return command.Hint(err, "%s", next)
	}
	return command.Hint(err, "check that the page opens in a browser, then try again")
}

// howToTrust names SSL_CERT_FILE only where Go reads it.
func howToTrust(system string) string {
	switch system {
	case "darwin":
		return "add it in Keychain Access and set it to Always Trust"
	case "windows":
		return "add it to the trusted root authorities: certutil -user -addstore Root FILE"
	}
	return "add it to the system's trust store or name it in SSL_CERT_FILE"
}

var nextSteps = map[string]string{
	authz.RobotsDisallow:  "choose a page that robots.txt allows; if the site is yours, pass --own-site",
	authz.TermsOfService:  "change terms_of_service in the operator policy only if the terms do allow it",
	authz.EvidenceExpired: "run authz-classify again to issue new evidence",
	authz.OtherOrigin:     "if that is the site you mean, run the command on its URL",
	authz.BudgetSpent:     "the budget refills only with a new run: extract-blueprint --resume",
	authz.RateLimited:     "the site asked for a rest; try again after that time",
	authz.OriginFailing:   "the site seems to be down; try again later",
	authz.Certificate:     "the site must mend its certificate; for a private authority, " + howToTrust(runtime.GOOS),
	authz.NetworkError:    "check the address and that the server is up; behind a proxy, set HTTPS_PROXY",
	authz.NotAPage:        "give the URL of an HTML page, such as the one that links to this file",
	authz.RedirectLoop:    "open the page in a browser and give the URL at which it ends",
	authz.PrivateAddress:  "to study a private host, give its own URL as the target",
	authz.NeedsLogin:      "for your own app, pass --own-site with --login-url and --username, or with --storage-state; or record a visit, and pass --har FILE to extract-blueprint",
	authz.SessionLost:     "run the command again, which logs in anew",
}
