// Package ledger is the append-only record of every request sent or refused.
package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// File is the ledger's name in an output or state folder.
const File = "request-ledger.jsonl"

// The events. A request is written before it is sent; a response follows it
// unless the sender was killed, or was an agent's own tool (KindAgent).
const (
	Request  = "request"
	Response = "response"
	Refused  = "refused"
)

// Kind is what a request is for.
type Kind string

// The kinds of request.
const (
	KindRobots     Kind = "robots"
	KindSitemap    Kind = "sitemap"
	KindDocument   Kind = "document"
	KindFrame      Kind = "frame"
	KindStylesheet Kind = "stylesheet"
	KindScript     Kind = "script"
	KindData       Kind = "data"
	KindFont       Kind = "font"
	KindImage      Kind = "image"
	KindOther      Kind = "other"
	KindFile       Kind = "file" // a video or a linked file of the user's own site
	KindMedia      Kind = "media"
	KindPrefetch   Kind = "prefetch"
	KindStream     Kind = "stream" // EventSource, WebSocket, WebTransport
	KindBeacon     Kind = "beacon"
	KindAgent      Kind = "agent" // let through by the guard
)

// IsPage reports whether the longer pause, between page documents, applies.
func (k Kind) IsPage() bool { return k == KindDocument || k == KindFrame }

// Line is one event.
type Line struct {
	SchemaVersion string    `json:"schema_version"`
	Event         string    `json:"event" jsonschema:"enum=request,enum=response,enum=refused"`
	Method        string    `json:"method"`
	URL           string    `json:"url"`
	At            time.Time `json:"at"`
	Kind          Kind      `json:"kind,omitzero"`
	// Run numbers the budget that a request was charged to.
	Run int `json:"run,omitzero"`
	// Sender is the same for all requests of one process, which is how long a stop lasts.
	Sender string `json:"sender,omitzero"`
	// Page marks a request that was charged as a page. A redirect's later hops and a retry are not.
	Page bool `json:"page,omitzero"`
	// Retry marks a request for a URL whose earlier request failed or got a 429 or 5xx.
	Retry bool `json:"retry,omitzero"`
	// Variant says why a URL that was answered is asked for again: the headers in
	// which this request differs, or the round of a cookie check.
	Variant string `json:"variant,omitzero"`
	// Terms are the rules that a request was sent under. They can differ between runs.
	Terms      *Terms `json:"terms,omitzero"`
	Status     int    `json:"status,omitzero"`
	Bytes      int64  `json:"bytes,omitzero"`
	SnapshotID string `json:"snapshot_id,omitzero"`
	// Reason says why a request was refused, or why it got no whole response.
	Reason string `json:"reason,omitzero"`
	Detail string `json:"detail,omitzero"`
}

// Terms let an audit judge a request long after its evidence was replaced.
type Terms struct {
	MinIntervalMS  int64 `json:"min_interval_ms"`
	PageIntervalMS int64 `json:"page_interval_ms"`
	// MaxPages, MaxRequests and MaxBytes are absent where there is no limit.
	MaxPages    int   `json:"max_pages,omitzero"`
	MaxRequests int   `json:"max_requests,omitzero"`
	MaxBytes    int64 `json:"max_bytes,omitzero"`
	OwnSite     bool  `json:"own_site,omitzero"`
	// Assets is the --assets mode, for an origin that is not part of the site.
	Assets string `json:"assets,omitzero"`
	// Live marks a session that fetches pages afresh.
	Live bool `json:"live,omitzero"`
	// Send marks the one submission that the user allowed.
	Send bool `json:"send,omitzero"`
}

// Append adds a line to the ledger at path, whole or not at all. It stamps the
// line unless At is set.
func Append(path string, line Line) (err error) {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	line.SchemaVersion = plainjson.SchemaVersion
	if line.At.IsZero() {
		line.At = time.Now()
	}
	line.At = line.At.UTC()
	data, err := plainjson.Compact(line)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	end, err := wholeLines(f)
	if err != nil {
		return err
	}
	if _, err := f.WriteAt(append(data, '\n'), end); err != nil {
		return errors.Join(err, f.Truncate(end))
	}
	return nil
}

// wholeLines cuts off a line that a crash left unfinished, and returns the size.
func wholeLines(f *os.File) (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	end, last := info.Size(), []byte{0}
	for ; end > 0; end-- {
		if _, err := f.ReadAt(last, end-1); err != nil {
			return 0, err
		}
		if last[0] == '\n' {
			break
		}
	}
	if end < info.Size() {
		err = f.Truncate(end)
	}
	return end, err
}

// Read returns the ledger's lines. An error names the line at fault.
func Read(path string) ([]Line, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var lines []Line
	number := 0
	for text := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if number++; len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var line Line
		if err := plainjson.DecodeChecked(text, &line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// Mend cuts off a last line that is torn, and reports whether there was one.
func Mend(path string) (torn bool, err error) {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	data, err := os.ReadFile(path)
	text := bytes.TrimRight(data, " \r\n")
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return false, nil
	} else if err != nil {
		return false, err
	}
	start := bytes.LastIndexByte(text, '\n') + 1
	switch last := bytes.TrimPrefix(text[start:], []byte("\ufeff")); {
	case plainjson.Decode(last, &Line{}) != nil:
		return true, os.Truncate(path, int64(start))
	case data[len(data)-1] != '\n': // Append would take the line for a torn one
		return false, textfile.Write(path, append(text, '\n'))
	}
	return false, nil
}

// Rewrite passes each line through change. It is for a secret that was learnt after its line was written.
func Rewrite(path string, change func(line []byte) []byte) (err error) {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var data []byte
	for line := range bytes.Lines(old) {
		data = append(data, change(line)...)
	}
	if bytes.Equal(data, old) {
		return nil
	}
	return textfile.Write(path, data)
}
