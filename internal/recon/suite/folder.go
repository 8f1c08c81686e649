package suite

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// manifestFile records what was written, so that a later run replaces nothing that the user has made or changed.
const manifestFile = ".site-recon.json"

type manifest struct {
	SchemaVersion string `json:"schema_version"`
	// Files holds the SHA-256 of each file, by its path.
	Files map[string]string `json:"files"`
}

// names are all the files that a project may have.
var names = strings.Fields(`.gitignore README.md package.json playwright.config.ts tsconfig.json tests/login.setup.ts tests/pages.spec.ts
	tests/workflows.spec.ts tests/support/app.ts tests/support/login.ts tests/support/records.ts tests/support/samples.ts tests/support/session.ts
	tests/support/files/sample.csv tests/support/files/sample.jpg tests/support/files/sample.pdf tests/support/files/sample.png tests/support/files/sample.txt`)

// hash is the same for a file that Git has checked out with other line endings.
func hash(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:])
}

// CheckFolder fails if writing a project to dir would replace a file of the user's.
func CheckFolder(dir string) error {
	var written manifest
	if data, err := os.ReadFile(filepath.Join(dir, manifestFile)); err == nil {
		_ = jsonfile.Decode(textfile.Decode(data), "", &written) // if it cannot be read, no file counts as ours
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case written.Files[name] != hash(data):
			return fmt.Errorf("%s has a %s that site-recon did not write, or that was changed since", dir, name)
		}
	}
	return nil
}

// Save writes the project to dir, and removes those files of an earlier one that it lacks.
func (p *Project) Save(dir string) error {
	if err := CheckFolder(dir); err != nil {
		return err
	}
	written := manifest{SchemaVersion: jsonfile.SchemaVersion, Files: map[string]string{}}
	for _, name := range names {
		path := filepath.Join(dir, filepath.FromSlash(name))
		var err error
		if data, ok := p.Files[name]; ok {
			written.Files[name], err = hash(data), textfile.Write(path, data)
		} else if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err != nil {
			return err
		}
	}
	return jsonfile.Write(filepath.Join(dir, manifestFile), written)
}
