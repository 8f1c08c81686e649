package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed en/*.yaml ja/*.yaml
var files embed.FS

// entry is a message's format, with its singular where the language has one.
type entry struct{ One, Other string }

func (e *entry) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&e.Other)
	}
	type forms entry
	return node.Decode((*forms)(e))
}

type subjectFile struct {
	lang    Lang
	subject string
}

// loaders parse each file on first use, so that a short command pays only for what it says.
var loaders = sync.OnceValue(func() map[subjectFile]func() map[string]entry {
	all := map[subjectFile]func() map[string]entry{}
	for _, l := range []Lang{English, Japanese} {
		names, _ := fs.Glob(files, string(l)+"/*.yaml") // the pattern is well formed
		for _, name := range names {
			subject := name[len(l)+len("/") : len(name)-len(".yaml")]
			all[subjectFile{l, subject}] = sync.OnceValue(func() map[string]entry { return parse(name) })
		}
	}
	return all
})

func parse(name string) (messages map[string]entry) {
	data, err := files.ReadFile(name)
	if err == nil {
		err = yaml.Unmarshal(data, &messages)
	}
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err)) // the file is ours, and the tests read it
	}
	return messages
}

// catalogue returns the messages of a subject. The zero Lang reads English.
func catalogue(l Lang, subject string) map[string]entry {
	if l != Japanese {
		l = English
	}
	if load := loaders()[subjectFile{l, subject}]; load != nil {
		return load()
	}
	return nil
}
