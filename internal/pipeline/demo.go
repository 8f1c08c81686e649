package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

// Demo serves the demo app on loopback and runs job on it.
func Demo(ctx context.Context, job Job) (*Extracted, error) {
	job.OutDir, job.isDemo = cmp.Or(job.OutDir, filepath.Join("blueprints", "demo")), true
	// The port is part of the site's name, so a folder keeps the one that it began with.
	address := "127.0.0.1:0"
	site, err := readSite(job.OutDir)
	if err != nil {
		return nil, err
	} else if site != nil {
		if u, err := url.Parse(site.URL); err == nil && u.Hostname() == "127.0.0.1" && site.Demo {
			address = u.Host
		}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, command.Hint(fmt.Errorf("the demo app cannot start: %w", err), "free that port, or choose another --out-dir")
	}
	server := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends with the error that Close causes
	defer func() { _ = server.Close() }()
	job.Target = &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}
	return Extract(ctx, job)
}
