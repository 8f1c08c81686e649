package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
)

// anyInstalled, in place of a path, leaves the choice of browser to Launch.
const anyInstalled = ""

func installHint() string {
	install := map[string]string{"darwin": "brew install --cask google-chrome", "windows": "winget install Google.Chrome"}[runtime.GOOS]
	return "install Chromium, Chrome or Edge (" + cmp.Or(install, "on Debian: sudo apt-get install chromium fonts-noto-cjk; on Ubuntu: Google Chrome's .deb") +
		"), or name one with --browser-bin"
}

func unavailable(err error) error {
	return &command.Error{Code: command.ExitNoBrowser, Err: fmt.Errorf("browser-unavailable: %w", err), Next: Remedy(err)}
}

// sandboxRefusal is how Chromium dies where it may open no Unix socket (Linux) or Mach port (macOS).
var sandboxRefusal = regexp.MustCompile(`socket\(\) failed: Operation not permitted|bootstrap_check_in.*Permission denied`)

// Remedy says what would give the user a browser, after err from Find or Launch.
func Remedy(err error) string {
	if sandboxRefusal.MatchString(err.Error()) {
		return "run the command outside the sandbox that stops the browser; in Claude Code on Linux, the user can instead set sandbox.network.allowAllUnixSockets"
	}
	return installHint()
}

var errNotFound = errors.New("no Chromium, Chrome or Edge was found")

// Find returns, for Launch, the browser that the flag's value or ESB_BROWSER_BIN names,
// or else checks that the system has any. Its error, like Launch's, ends a command with exit 3.
func Find(flag string) (string, error) {
	if named := cmp.Or(flag, os.Getenv("ESB_BROWSER_BIN")); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", unavailable(err)
		}
		return path, nil
	}
	if len(installed()) == 0 {
		return "", unavailable(errNotFound)
	}
	return anyInstalled, nil
}

// installed lists the system's browsers in the order in which they are tried, each once.
func installed() (paths []string) {
	var programs []string
	for _, name := range usualNames() {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if program, _ := filepath.EvalSymlinks(path); program == "" || !slices.Contains(programs, program) {
			paths, programs = append(paths, path), append(programs, program)
		}
	}
	return paths
}

func usualNames() []string {
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "microsoft-edge-stable", "msedge"}
	for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
		bundle := filepath.Join("/Applications", app+".app", "Contents", "MacOS", app)
		names = append(names, bundle, filepath.Join(os.Getenv("HOME"), bundle))
	}
	for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
		for _, root := range []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")} {
			if root != "" {
				names = append(names, filepath.Join(root, program))
			}
		}
	}
	return append(names, "chrome-headless-shell", "chromium-headless-shell")
}

// Launch starts the browser that Find returned. It ends with ctx, with Close, or with this process.
// Of the system's browsers it takes the first that starts: Ubuntu's chromium-browser may be only a stub.
func Launch(ctx context.Context, path string) (*Browser, error) { return launch(ctx, path, false) }

// LaunchToCapture is Launch for package render. This browser paints all of a page and not only its
// window, so a screenshot needs no resize, which is slow and can fold a sidebar for good.
// Operating a long page in it would be slow.
func LaunchToCapture(ctx context.Context, path string) (*Browser, error) {
	return launch(ctx, path, true)
}

func launch(ctx context.Context, path string, paintsAll bool) (*Browser, error) {
	paths := []string{path}
	if path == anyInstalled {
		paths = installed()
	}
	var failures []error
	for _, path := range paths {
		b, err := start(ctx, path, paintsAll)
		if err == nil {
			return b, nil
		}
		failures = append(failures, fmt.Errorf("%s did not start: %s", path, lastWords(err)))
		if ctx.Err() != nil {
			break
		}
	}
	return nil, unavailable(cmp.Or(errors.Join(failures...), errNotFound))
}

// lastWords is what a browser printed as it failed, on one line. The cause comes last.
func lastWords(err error) string {
	const maxRunes = 1000
	words := []rune(strings.Join(strings.Fields(err.Error()), " "))
	if len(words) > maxRunes {
		return "…" + string(words[len(words)-maxRunes:])
	}
	return string(words)
}
