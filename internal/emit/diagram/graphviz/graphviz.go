// Package graphviz lays out a graph. It alone imports go-graphviz, and keeps that library's habits to itself.
package graphviz

import (
	"bytes"
	"context"
	"sync"

	"github.com/goccy/go-graphviz"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram/graphviz/internal/wasmcache"
)

func init() { wasmcache.Restore() }

// The library has one WebAssembly instance, which takes one caller at a time.
var (
	engineMu sync.Mutex
	engine   = sync.OnceValues(func() (*graphviz.Graphviz, error) { return graphviz.New(context.Background()) })
)

// Warm starts Graphviz ahead of the first layout.
func Warm() { _, _ = engine() }

// Layout returns the positions for a graph in the DOT language, in Graphviz's json0 format.
func Layout(ctx context.Context, source []byte) ([]byte, error) {
	g, err := engine()
	if err != nil {
		return nil, err
	}
	engineMu.Lock()
	defer engineMu.Unlock()
	graph, err := graphviz.ParseBytes(source)
	if err != nil {
		return nil, err
	}
	defer func() { _ = graph.Close() }()
	var out bytes.Buffer
	err = g.Render(ctx, graph, "json0", &out)
	return out.Bytes(), err
}
