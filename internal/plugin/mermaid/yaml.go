package mermaid

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// skipFrontMatter checks the YAML between "---" lines at the top of text, and
// returns the offset after it.
func skipFrontMatter(text string) int {
	at := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	opener, fence := 0, ""
	for line := range strings.Lines(text[at:]) {
		opener, at = at, at+len(line)
		content := strings.TrimSpace(line)
		if content == "---" {
			fence = line[:strings.Index(line, "---")+3]
			break
		}
		isComment := strings.HasPrefix(content, "%%") && !strings.HasPrefix(content, "%%{")
		isDirective := strings.HasPrefix(content, "%%{") && strings.Index(content, "}%%") == len(content)-3
		if content != "" && !isComment && !isDirective {
			break
		}
	}
	if fence == "" {
		return 0
	}

	var body strings.Builder
	end, unindented, blank := 0, 0, true
	for line := range strings.Lines(text[at:]) {
		at += len(line)
		switch content := strings.TrimRight(line, " \t\n\u00a0\u3000"); {
		case content == fence && !blank:
			if _, err := readYAML(body.String()); err != nil {
				panic(&Error{offset: opener, Message: fmt.Sprintf("the front matter is not valid YAML (%v); quote a value that holds a colon or starts with a symbol", err)})
			}
			return at
		case content == fence:
			end, blank = at, false // it closes an empty block unless another fence follows
		case content == "---" && unindented == 0:
			unindented = at
		default:
			blank = blank && content == ""
		}
		body.WriteString(strings.TrimPrefix(line, strings.TrimSuffix(fence, "---")))
	}
	if end == 0 && unindented == 0 {
		panic(&Error{offset: opener, Message: `the front matter has no closing "---" line`})
	}
	if end == 0 {
		return unindented
	}
	return end
}

// data reads the inside of an @{ ... } that starts at offset at. It returns
// the keys of the mapping, or nil for any other value.
func (s *scanner) data(inside string, at int) map[string]*yaml.Node {
	inside = strings.NewReplacer("ﬂ°", "&", "¶ß", ";").Replace(inside)
	if !strings.Contains(inside, "\n") {
		// Between braces, the library would end a plain value at a "?"; Mermaid does not.
		inside = "{\n" + strings.ReplaceAll(inside, "?", "？") + "\n}"
	}
	node, err := readYAML(inside + "\n")
	if err != nil {
		s.fail(at, `the data is not valid YAML (%v); write @{ key: value, label: "text" }`, err)
	}
	if node.Kind != yaml.MappingNode {
		return nil
	}
	keys := map[string]*yaml.Node{}
	for i := 0; i < len(node.Content); i += 2 {
		keys[node.Content[i].Value] = node.Content[i+1]
	}
	return keys
}

func collapses(data map[string]*yaml.Node) bool {
	return data["view"] != nil && data["view"].Value == "collapsed"
}

// readYAML parses one document in the subset of YAML that Mermaid takes.
func readYAML(text string) (*yaml.Node, error) {
	var document, more yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return &document, nil
	}
	if err == nil {
		if err = decoder.Decode(&more); errors.Is(err, io.EOF) {
			return document.Content[0], plainYAML(&document)
		}
	}
	if err == nil {
		return nil, errors.New("it holds a second document")
	}
	return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
}

func plainYAML(node *yaml.Node) error {
	if node.Kind == yaml.AliasNode || node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
		return errors.New("tags, anchors and aliases are not supported")
	}
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			if seen[child.Value] {
				return fmt.Errorf("the key %q stands twice", child.Value)
			}
			seen[child.Value] = true
		}
		if err := plainYAML(child); err != nil {
			return err
		}
	}
	return nil
}
