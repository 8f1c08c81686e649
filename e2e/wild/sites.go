package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// site is a folder that is served at an origin's root. Entry is the path of its first page.
type site struct {
	Name  string `json:"name"`
	Entry string `json:"entry"`
	dir   string
}

func findSites(dir, list, only string) (sites []site, err error) {
	folders, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries, err := readEntries(list)
	if err != nil {
		return nil, err
	}
	picked := strings.FieldsFunc(only, func(r rune) bool { return r == ',' || r == ' ' })
	for _, folder := range folders {
		s := site{Name: folder.Name(), Entry: entries[folder.Name()], dir: filepath.Join(dir, folder.Name())}
		if len(picked) > 0 && !slices.Contains(picked, s.Name) {
			continue
		}
		if s.Entry == "" {
			s.Entry = topmostPage(os.DirFS(s.dir))
		}
		if s.Entry != "" {
			sites = append(sites, s)
		}
	}
	for _, name := range picked {
		if !slices.ContainsFunc(sites, func(s site) bool { return s.Name == name }) {
			return nil, fmt.Errorf("%s has no site %s", dir, name)
		}
	}
	if len(sites) == 0 {
		return nil, fmt.Errorf("%s has no folder with an HTML page", dir)
	}
	return sites, nil
}

func readEntries(list string) (map[string]string, error) {
	if list == "" {
		return nil, nil
	}
	file, err := os.Open(list)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries := map[string]string{}
	for lines := json.NewDecoder(file); lines.More(); {
		var s site
		if err := lines.Decode(&s); err != nil {
			return nil, fmt.Errorf("%s: %w", list, err)
		}
		entries[s.Name] = s.Entry
	}
	return entries, nil
}

// topmostPage is the path of the index page nearest to the root or, failing that, of any page.
func topmostPage(files fs.FS) string {
	for _, name := range []string{"index.html", "index.htm", "*.html"} {
		for depth := range 3 {
			if found, _ := fs.Glob(files, strings.Repeat("*/", depth)+name); len(found) > 0 {
				return strings.TrimSuffix("/"+found[0], "index.html")
			}
		}
	}
	return ""
}
