package harness

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// Slow returns the folder for large installs, which ESB_REAL_SITES names. Without
// the variable the test is skipped; make test-slow sets it.
func Slow(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv("ESB_REAL_SITES")
	if dir == "" {
		tb.Skip("ESB_REAL_SITES names no folder for real sites; make test-slow runs this")
	}
	return dir
}

// SitesFile returns the path of a file in e2e/sites, whose scripts install the real sites and apps.
func SitesFile(name string) string {
	return filepath.Join(Root(), "e2e", "sites", name)
}

// RealSites holds the entry path of each real site.
var RealSites = map[string]string{"sbadmin2": "/", "pydoc": "/", "debref-ja": "/index.ja.html", "todomvc": "/examples/emberjs/"}

// RealSite serves one of RealSites, installing it if need be, and returns its
// entry URL. The sites link to outside hosts: pass --assets same-origin.
func RealSite(tb testing.TB, name string) (*Server, string) {
	tb.Helper()
	dir := Slow(tb)
	if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
		if out, err := exec.Command("bash", SitesFile("real-sites"), dir).CombinedOutput(); err != nil {
			tb.Fatalf("install the real sites: %v\n%s", err, out)
		}
	}
	s := Serve(tb, Files(filepath.Join(dir, name)))
	return s, s.URL + RealSites[name]
}

// App is a running real app.
type App struct {
	// Origin has no path. Dir holds the app's data, and its output in the file "log".
	Origin, Dir string
	// Stop ends the app before the test does.
	Stop func()
}

// AppPassword is the password of the test account in each real app.
const AppPassword = "Loopback-only-42"

// realApps says which path answers once an app is ready and holds its sample data.
var realApps = map[string]string{
	"tabler":     "/",
	"fumadocs":   "/docs",
	"mailpit":    "/api/v1/message/latest",
	"gitea":      "/api/v1/repos/tester/gadgets/issues/3",
	"wagtail":    "/admin/login/",
	"pocketbase": "/api/health",
}

// RealApp starts a fresh instance of one of realApps, installing it if need be.
// Each of env is NAME=VALUE. Pass --assets same-origin.
func RealApp(tb testing.TB, name string, env ...string) App {
	tb.Helper()
	dir, script := Slow(tb), SitesFile("real-apps")
	if out, err := exec.Command("bash", script, name, dir).CombinedOutput(); err != nil {
		tb.Fatalf("install %s: %v\n%s", name, err, out)
	}
	app := App{Dir: tb.TempDir()}
	log, err := os.Create(filepath.Join(app.Dir, "log"))
	must(tb, err)
	port := SparePort(tb)
	cmd := exec.Command("bash", script, name, dir, strconv.Itoa(port), app.Dir)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), log, log
	must(tb, cmd.Start())
	app.Origin = fmt.Sprintf("http://127.0.0.1:%d", port)
	app.Stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		log.Close()
	}
	tb.Cleanup(app.Stop)
	awaitOK(tb, app.Origin+realApps[name])
	return app
}

// SparePort returns a loopback port that was free a moment ago.
func SparePort(tb testing.TB) int {
	tb.Helper()
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	defer spare.Close()
	return spare.Addr().(*net.TCPAddr).Port
}

func awaitOK(tb testing.TB, url string) {
	tb.Helper()
	req, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, url, nil)
	must(tb, err)
	req.SetBasicAuth("tester", AppPassword) // a private Gitea's test account
	for end := time.Now().Add(3 * time.Minute); time.Now().Before(end); time.Sleep(300 * time.Millisecond) {
		if resp, err := http.DefaultClient.Do(req); err == nil {
			resp.Body.Close()
			if resp.StatusCode == http.StatusOK {
				return
			}
		}
	}
	tb.Fatalf("%s did not answer", url)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
