// Package apitest makes the API of a visit that a test writes down, a call or a script to a line:
//
//	GET /api/boats [{"id": 1}]
//	GET /api/boats/9 404 {"error": "gone"}
//	POST /api/boats {"name": ""} => 201 {"id": 2}
//	SCRIPT fetch("/api/oars")
//
// The status is 200 unless it is given, and 0 is a call that was refused.
package apitest

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Lines returns the lines of text that are not blank, trimmed.
func Lines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

var call = regexp.MustCompile(`^(\w+) (\S+) (?:(.*) => )?(\d*) ?(.*)$`)

// Visit reads a visit to http://site.test. It panics on a line that is neither a call nor a script.
func Visit(text string) api.Input {
	in := api.Input{Site: &url.URL{Scheme: "http", Host: "site.test"}, IsOwnHost: func(host string) bool { return strings.HasSuffix(host, ".site.test") }}
	for _, line := range Lines(text) {
		if code, ok := strings.CutPrefix(line, "SCRIPT"); ok {
			in.Scripts = append(in.Scripts, api.Script{Names: script.Read([]byte(code)), Fact: "fact-script"})
			continue
		}
		parts := call.FindStringSubmatch(line)
		u, err := in.Site.Parse(parts[2])
		if err != nil {
			panic(err)
		}
		c := api.Call{Method: parts[1], URL: u, Status: 200, Facts: []string{"fact-call"}}
		if parts[3] != "" {
			c.Body, c.BodyType = []byte(parts[3]), "application/json"
		}
		if status, err := strconv.Atoi(parts[4]); err == nil {
			c.Status = status
		}
		if parts[5] != "" {
			c.Answer, c.ContentType = []byte(parts[5]), "application/json"
		}
		in.Calls = append(in.Calls, c)
	}
	return in
}

// Analyze returns the API of a visit.
func Analyze(text string) (found blueprint.API) {
	for _, e := range api.Analyze(Visit(text), &entity.Model{}) {
		e.Refs = blueprint.Refs{"inference", e.Facts[0]}
		found.Endpoints = append(found.Endpoints, e.Endpoint)
	}
	return found
}
