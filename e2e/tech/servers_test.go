package tech_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// debian skips the test unless the program is installed, and returns the first version that it prints.
func debian(t *testing.T, program, versionFlag string) string {
	t.Helper()
	harness.Slow(t)
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	return regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(run(t, "", program, versionFlag))
}

// start runs a server until the test ends and returns its address. ADDRESS and
// PORT in the arguments stand for a free one on loopback.
func start(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	address := listener.Addr().String()
	check(t, listener.Close())
	_, port, _ := net.SplitHostPort(address)
	for i := range args {
		args[i] = strings.NewReplacer("ADDRESS", address, "PORT", port).Replace(args[i])
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			check(t, conn.Close())
			return address
		}
	}
	t.Fatalf("%s does not listen", program)
	return ""
}

func TestNginxBeforeExpress(t *testing.T) {
	version := debian(t, "nginx", "-v")
	dir := project(t, "servers", npmInstall(t, "libraries"))
	app := start(t, dir, "node", "express.cjs", "PORT")
	front := start(t, dir, "sh", "-c", `sed -i "s/@LISTEN/ADDRESS/; s/@APP/`+app+`/" nginx.conf && exec nginx -p . -e stderr -c nginx.conf`)
	expect(t, identified(t, "http://"+front, "--no-browser"), "nginx@"+version, "Express", "Node.js")
}

func TestDjango(t *testing.T) {
	debian(t, "django-admin", "--version")
	dir := t.TempDir()
	run(t, dir, "django-admin", "startproject", "shop", ".")
	app := start(t, dir, "django-admin", "runserver", "--noreload", "--pythonpath", ".", "--settings", "shop.settings", "ADDRESS")
	expect(t, identified(t, "http://"+app+"/admin/login/", "--no-browser"), "Django", "Python", "WSGIServer")
}

func TestApache(t *testing.T) {
	version, dir := debian(t, "apache2", "-v"), project(t, "servers", "")
	front := start(t, dir, "apache2", "-X", "-d", dir, "-f", "apache.conf", "-C", "Listen ADDRESS")
	expect(t, identified(t, "http://"+front+"/index.html", "--no-browser"), "Apache HTTP Server@"+version)
}

func TestGenerators(t *testing.T) {
	t.Run("hugo", func(t *testing.T) {
		version, dir := debian(t, "hugo", "version"), project(t, "generators", "")
		run(t, dir, "hugo")
		expect(t, identified(t, serve(t, filepath.Join(dir, "public"))), "Hugo@"+version)
	})
	t.Run("mkdocs", func(t *testing.T) {
		version, dir := debian(t, "mkdocs", "--version"), project(t, "generators", "")
		run(t, dir, "mkdocs", "build")
		expect(t, identified(t, serve(t, filepath.Join(dir, "site"))), "MkDocs@"+version, "Bootstrap", "jQuery", "Font Awesome")
	})
}

func TestWordPress(t *testing.T) {
	php := debian(t, "php", "-v")
	debian(t, "mariadbd", "--version")
	release, err := os.ReadFile("/usr/share/wordpress/wp-includes/version.php")
	if err != nil {
		t.Skip(err)
	}
	dir := project(t, "wordpress", "")
	run(t, dir, "cp", "-RLn", "/usr/share/wordpress/.", "/var/lib/wordpress/wp-content", ".")
	database := start(t, dir, "mariadbd", "--no-defaults", "--user=root", "--skip-grant-tables", "--datadir="+filepath.Join(dir, "data"),
		"--socket="+filepath.Join(dir, "socket"), "--bind-address=127.0.0.1", "--port=PORT")
	t.Setenv("DATABASE", database)
	site := start(t, dir, "php", "-S", "ADDRESS")
	run(t, dir, "php", "setup.php", site)
	version := regexp.MustCompile(`wp_version = '(.*)'`).FindSubmatch(release)[1]
	expect(t, identified(t, "http://"+site), fmt.Sprintf("WordPress@%s", version), "PHP@"+php)
}
