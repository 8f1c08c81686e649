package scaffold

import (
	"context"

	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
)

// PlaceholderPaths returns the path of each page in a project with placeholders, by its address in the original.
// The project itself cannot hold this table, since the original's paths are its owner's words.
func PlaceholderPaths(ctx context.Context, blueprintDir, browserBin string) (map[string]string, error) {
	src, err := open(ctx, Options{Blueprint: blueprintDir, BrowserBin: browserBin})
	if err != nil {
		return nil, err
	}
	defer src.close()
	backend, err := src.plan(false)
	if err != nil {
		return nil, err
	}
	return content.Paths(src.site, src.contentOptions(false, backend.Nouns())), nil
}
