package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

// manifest is the part of a package.json that names packages.
type manifest struct {
	Dependencies    map[string]string `json:"dependencies"`
	DevDependencies map[string]string `json:"devDependencies,omitempty"`
}

// build runs the project's own build, on the packages that all projects share.
func (t *trip) build(project string) error {
	shared := t.nodeModules
	if shared == "" {
		shared = filepath.Join(t.work, "packages", "node_modules")
		if err := t.install(project, filepath.Dir(shared)); err != nil {
			return err
		}
	}
	shared, err := filepath.Abs(shared)
	if err != nil {
		return err
	}
	if err := os.Symlink(shared, filepath.Join(project, "node_modules")); err != nil {
		return err
	}
	return t.call(project, "npm", "run", "build")
}

// install adds to dir the project's packages that no earlier project has asked for.
func (t *trip) install(project, dir string) error {
	var own manifest
	if err := readJSON(filepath.Join(project, "package.json"), &own); err != nil {
		return err
	}
	file, all := filepath.Join(dir, "package.json"), manifest{Dependencies: map[string]string{}}
	if err := readJSON(file, &all); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	installed := maps.Clone(all.Dependencies)
	maps.Copy(all.Dependencies, own.Dependencies)
	maps.Copy(all.Dependencies, own.DevDependencies)
	if maps.Equal(installed, all.Dependencies) {
		return nil
	}
	data, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(file, data, 0o644)); err != nil {
		return err
	}
	if err := t.call(dir, "npm", "install", "--no-audit", "--no-fund", "--no-package-lock"); err != nil {
		return errors.Join(err, os.Remove(file)) // so that the next run tries again
	}
	return nil
}
