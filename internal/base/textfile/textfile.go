// Package textfile reads the files that people type or save, and writes files
// so that no reader ever sees half of one.
//
// Windows refuses to replace a file that is open, and to open one that is being
// replaced. Both pass in a moment, so they go through robustio, which waits.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of the file at path, or of stdin for "-", as Decode
// gives it. It refuses more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
	read := func(path string) ([]byte, error) { return readStream(path, limit+1) }
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != "-" {
		if info.Size() > limit {
			return nil, tooLarge
		}
		read = robustio.ReadFile
	}
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, tooLarge // a pipe has no size
	}
	return Decode(data), nil
}

func readStream(path string, size int64) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, size))
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, size))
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
	if err := replace(path, data); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	mode := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode()
	}
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close(), os.Chmod(f.Name(), mode)); err == nil {
		err = robustio.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}
