package recording

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/extract-system-blueprint/esb/internal/base/command"
)

// The limits of one recording.
const (
	MaxFileBytes = 2 << 30
	MaxEntries   = 200_000
	// MaxTextBytes is the longest body, as the file spells it. A longer one counts as missing.
	MaxTextBytes = 48 << 20
)

// HowToRecord is the next step after a file that is of no use, or of little.
const HowToRecord = "open the browser's developer tools at Network, turn on Preserve log and Disable cache, " +
	"reload the page, use the app, and then export the HAR with its content"

// readFile hands each entry of the HAR at path to use, in the file's order. Only one is in memory at a time.
func readFile(ctx context.Context, path string, use func(*entry) error) error {
	f, err := os.Open(path)
	if err != nil {
		return command.Hint(err, "give --har the file that the browser saved")
	}
	defer f.Close()
	switch info, err := f.Stat(); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return command.Hint(fmt.Errorf("%s is not a file", path), "give --har the file that the browser saved")
	case info.Size() > MaxFileBytes:
		return command.Hint(fmt.Errorf("%s has %d MiB, and a HAR is read up to %d MiB", path, info.Size()>>20, MaxFileBytes>>20),
			"record fewer pages at a time, and play no video meanwhile")
	}
	var failure error
	err = readEntries(f, func(e *entry) bool {
		if failure = context.Cause(ctx); failure == nil {
			failure = use(e)
		}
		return failure == nil
	})
	if err != nil {
		return command.Hint(fmt.Errorf("%s: %w", path, err), "%s", HowToRecord)
	}
	return failure
}

// readEntries stops when use returns false.
func readEntries(r io.Reader, use func(*entry) bool) error {
	text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
	head, _ := text.Peek(2) // a shorter file fails below
	switch string(head) {
	case "":
		return errors.New("it is empty")
	case "PK", "\x1f\x8b":
		return errors.New("it is an archive, not a HAR; unpack it, and give the .har file in it")
	}
	d := jsontext.NewDecoder(&shortener{from: text, limit: MaxTextBytes}, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err := enter(d, "log", "entries"); err != nil {
		return fmt.Errorf("it is no HAR: %w", err)
	}
	for n := 1; d.PeekKind() != ']'; n++ {
		if n > MaxEntries {
			return fmt.Errorf("it has more than %d requests, which is the limit", MaxEntries)
		}
		e := &entry{}
		if err := json.UnmarshalDecode(d, e, lenient); errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			return fmt.Errorf("it is cut off in request %d, so the browser did not finish saving it", n)
		} else if err != nil {
			return fmt.Errorf("request %d is not as a HAR has it: %w", n, withoutValue(err))
		}
		if !use(e) {
			break
		}
	}
	return nil
}

// withoutValue keeps the file's own text, which may be a secret, out of a message.
func withoutValue(err error) error {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the JSON is not valid at byte %d", e.ByteOffset)
	}
	return err
}

// enter reads up to the first item of the array that the keys lead to.
func enter(d *jsontext.Decoder, keys ...string) error {
	lacking := errors.New("it has no list log.entries")
	for _, key := range keys {
		if open, err := d.ReadToken(); err != nil {
			return withoutValue(err)
		} else if open.Kind() != '{' {
			return lacking
		}
		for {
			name, err := d.ReadToken()
			if err != nil {
				return withoutValue(err)
			}
			if name.Kind() == '}' {
				return lacking
			}
			if name.String() == key {
				break
			}
			if err := d.SkipValue(); err != nil {
				return withoutValue(err)
			}
		}
	}
	if open, err := d.ReadToken(); err != nil || open.Kind() != '[' {
		return lacking
	}
	return nil
}

// tooLong ends each string that a shortener has cut.
const tooLong = "\x7fcut"

// shortener passes JSON through, but cuts each string at about limit bytes. A decoder holds a
// whole string in memory, several times over, and one video can be most of a recording.
type shortener struct {
	from  *bufio.Reader
	limit int

	inString bool
	length   int
	// escape counts the bytes that an escape may still have. A string is not cut among them.
	escape  int
	escaped bool
	pending []byte
}

func (s *shortener) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		if len(s.pending) == 0 {
			s.pending, err = s.next()
		}
		copied := copy(p[n:], s.pending)
		s.pending, n = s.pending[copied:], n+copied
	}
	return n, err
}

// next returns the bytes up to the next one that matters, or nothing where they are dropped.
func (s *shortener) next() ([]byte, error) {
	if _, err := s.from.Peek(1); err != nil {
		return nil, err
	}
	chunk, _ := s.from.Peek(s.from.Buffered())
	const longestEscape = len(`\ud83d`)
	wasCut := s.length > s.limit
	switch at := bytes.IndexAny(chunk, `"\`); {
	case s.escaped:
		chunk, s.escaped = chunk[:1], false
	case at == 0 && chunk[0] == '\\':
		chunk, s.escaped, s.escape = chunk[:1], s.inString, longestEscape
	case at == 0:
		_, _ = s.from.Discard(1) // it is buffered
		if s.inString, s.length, s.escape = !s.inString, 0, 0; wasCut {
			return []byte(tooLong + `"`), nil
		}
		return chunk[:1], nil
	case at > 0:
		chunk = chunk[:at]
	}
	_, _ = s.from.Discard(len(chunk))
	if wasCut {
		return nil, nil
	}
	if s.escape = max(0, s.escape-len(chunk)); s.inString {
		if s.length += len(chunk); s.escape > 0 {
			s.length = min(s.length, s.limit)
		}
	}
	return chunk, nil
}
