// Package textfile reads the files that people type or save, and writes files
// so that no reader ever sees half of one.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of the file at path, or of stdin for "-", as Decode
// gives it. It refuses more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	in := os.Stdin
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		in = f
	}
	tooLarge := fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
	if info, err := in.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(in, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, tooLarge // a pipe has no size
	}
	return Decode(data), nil
}

// Parse gives the text that Read returns to parse, and names the file in an error.
func Parse[T any](path string, limit int64, parse func([]byte) (*T, error)) (*T, error) {
	data, err := Read(path, limit)
	if err != nil {
		return nil, err
	}
	v, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}

// Decode obeys and drops a byte order mark, and turns CRLF into LF. Bytes
// without a mark pass unchanged, so a caller can still tell invalid UTF-8.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders replace, never fail
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// Write replaces the file at path in one step, creating its folder.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	_, statErr := os.Stat(path)
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if statErr != nil {
		// A new file would keep the temporary file's private mode.
		return os.Chmod(path, 0o644)
	}
	return nil
}
