package mermaid

import "strings"

const maxEmbedDepth = 4

// embeds are the diagrams that a flowchart or a state diagram holds in
// "mermaid ID { ... }" blocks.
type embeds struct {
	blocks []embed
	// folded are drawn as a closed box and never parsed; taken have a label or a body of their own.
	folded, taken map[string]bool
}

type embed struct {
	id     string
	opener int
	body   span
}

func mark(set *map[string]bool, id string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[id] = true
}

// embedBrace returns the offset of the "{" that ends the line if a block opens
// at i, or 0. Only blanks may stand between i and one of starters.
func (s *scanner) embedBrace(i int, starters string) int {
	if !s.has(i, "mermaid") || !oneOf(s.at(i+7), " \t") {
		return 0
	}
	if before := strings.TrimRight(s.text[:i], " \t"); before != "" && !oneOf(before[len(before)-1], starters) {
		return 0
	}
	line := strings.TrimRight(s.text[i:s.lineEnd(i)], " \t")
	if brace := i + len(line) - 1; s.at(brace) == '{' && s.spaces(i+7) < brace {
		return brace
	}
	return 0
}

// embedBody takes the lines of the block whose "{" is at brace.
func (s *scanner) embedBody(id string, opener, brace int) {
	start := s.lineEnd(brace) + 1
	at, depth := start, 1
	for line := range strings.Lines(s.text[start:]) {
		content := strings.Trim(line, " \t\n")
		if strings.HasPrefix(content, "}") {
			if depth--; depth == 0 {
				s.addNode(id, opener)
				s.embeds.blocks = append(s.embeds.blocks, embed{id, opener, span{start, at}})
				s.seek(s.index(at, "}") + 1)
				return
			}
		}
		if strings.HasSuffix(content, "{") && strings.Count(content, `"`)%2 == 0 {
			depth++
		}
		at += len(line)
	}
	s.fail(opener, `this embedded diagram has no closing "}" on a line of its own`)
}

func (s *scanner) checkEmbeds(depth int) *Error {
	seen := map[string]bool{}
	for _, block := range s.embeds.blocks {
		if seen[block.id] || s.embeds.taken[block.id] {
			s.fail(block.opener, "the id %q is in use; give the embedded diagram one of its own", block.id)
		}
		if seen[block.id] = true; s.embeds.folded[block.id] {
			continue
		}
		if depth == maxEmbedDepth {
			s.fail(block.opener, "Mermaid embeds diagrams at most %d levels deep", maxEmbedDepth)
		}
		start := s.offset(block.body.start-1) + 1
		if _, err := check(s.original[start:s.offset(block.body.end)], depth+1); err != nil {
			err.offset += start
			return err
		}
	}
	return nil
}
