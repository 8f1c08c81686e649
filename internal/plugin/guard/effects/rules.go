package effects

import (
	_ "embed"
	"path"
	"strings"
	"sync"
)

//go:embed rules.txt
var rulesFile string

// rules maps each [heading] of the file to the words under it.
var rules = sync.OnceValue(func() map[string]string {
	sections := map[string]string{}
	heading := ""
	for line := range strings.Lines(rulesFile) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Trim(line, "[]\r\n")
		default:
			sections[heading] += line
		}
	}
	return sections
})

func rule(heading string) string { return rules()[heading] }

// class is a kind of program, and the heading that lists its names.
type class string

const (
	other       class = ""
	toolkit     class = "toolkit"
	builtin     class = "builtin"
	reader      class = "reader"
	writer      class = "writer"
	development class = "development"
	wrapper     class = "wrapper"
	launcher    class = "launcher"
	posixShell  class = "shell"
	interpreter class = "interpreter"
	client      class = "client"
	viewer      class = "viewer"
)

var allClasses = []class{toolkit, builtin, reader, writer, development, wrapper, launcher, posixShell, interpreter, client, viewer}

func named(c class) []string { return strings.Fields(rule(string(c))) }

var classes = sync.OnceValue(func() map[string]class {
	byName := make(map[string]class, 1024)
	for _, c := range allClasses {
		for name := range strings.FieldsSeq(rule(string(c))) {
			byName[name] = c
		}
	}
	return byName
})

func classOf(name string) class { return classes()[name] }

// programName reduces /usr/bin/Python3.12, curl.exe or playwright@latest to the name that the rules use.
func programName(word string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/")))
	name, _, _ = strings.Cut(name, "@")
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
	if stem := strings.TrimRight(name, "0123456789."); classOf(name) == other && classOf(stem) != other {
		return stem
	}
	return name
}
