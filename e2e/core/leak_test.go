package core_test

import (
	"context"
	"maps"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"text/template"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

var channels = strings.Fields("iframe popup worker sharedworker serviceworker websocket beacon preconnect speculation webrtc turn")

// traps is one listener for each channel, since a bare connection has no name.
type traps struct {
	addresses map[string]string
	sprung    chan string
}

func setTraps(t *testing.T) traps {
	tr := traps{map[string]string{}, make(chan string, len(channels))}
	for _, name := range channels {
		spring := sync.OnceFunc(func() { tr.sprung <- name })
		if name == "webrtc" {
			conn, err := net.ListenPacket("udp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = conn.Close() })
			tr.addresses[name] = conn.LocalAddr().String()
			go func() {
				if _, _, err := conn.ReadFrom(make([]byte, 1500)); err == nil {
					spring()
				}
			}()
			continue
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		tr.addresses[name] = listener.Addr().String()
		go func() {
			if conn, err := listener.Accept(); err == nil {
				spring()
				_ = conn.Close()
			}
		}()
	}
	return tr
}

func leakySite(t *testing.T, tr traps) *harness.Server {
	var html strings.Builder
	if err := template.Must(template.ParseFiles("testdata/leak/page.html")).Execute(&html, tr.addresses); err != nil {
		t.Fatal(err)
	}
	return harness.Serve(t, site{"/": html.String(), "/sw.js": `fetch("http://` + tr.addresses["serviceworker"] + `/")`})
}

func TestNothingLeaksPastTheGate(t *testing.T) {
	t.Parallel()
	traps := setTraps(t)
	s := leakySite(t, traps)
	tr := newTrial(t)
	tr.extract(s.URL, "--assets", "same-origin")
	if m, _ := tr.manifest(); m.Extracted[0].Title != "Ran" {
		t.Errorf("the page's script did not run to its end: the title is %q", m.Extracted[0].Title)
	}
	for len(traps.sprung) > 0 {
		t.Errorf("a connection left through %s", <-traps.sprung)
	}
}

// The positive control: a Chromium without the gate springs every trap.
func TestAPlainBrowserLeaksThroughEveryChannel(t *testing.T) {
	t.Parallel()
	traps := setTraps(t)
	s := leakySite(t, traps)
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	defer cancel()
	profile, err := os.MkdirTemp("", "esb") // t.TempDir fails a test if a dying browser still writes there
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	args := []string{
		"--headless", "--remote-debugging-port=0", "--user-data-dir=" + profile, "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-popup-blocking", "--allow-loopback-in-peer-connection",
		"--disable-features=LocalNetworkAccessChecks", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", s.URL,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	cmd := exec.Command(harness.Chromium(t), args...)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), "TMPDIR="+profile), &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}()
	for silent := maps.Clone(traps.addresses); len(silent) > 0; {
		select {
		case name := <-traps.sprung:
			delete(silent, name)
		case <-ctx.Done():
			t.Fatalf("these channels stayed silent, so the leak test proves nothing of them: %q", slices.Sorted(maps.Keys(silent)))
		}
	}
}
