package checks

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

var (
	mutantCount = flag.Int("mutants", 2000, "number of mutants in each differential test")
	mutantSeed  = flag.Uint64("seed", 1, "seed of the mutants")
)

// pieces are what a mutation puts in: the grammars' marks and keywords, and what people type.
var pieces = append(strings.Fields(`( ) [ ] { } | " ' : ; , . - -- --> -> ->> == ==> -.- ~ ~~~ < > << >> & # #35; % %% @ @{ * + / \ ^ = ? ! $ :::
	"" <br/> [*] o x v u 1 0 42 end subgraph class classDef style click call href link note state as default direction TB LR
	loop alt else participant activate title PK one to namespace accTitle: --- 日本 、 （ ・ → é 😀`), "`", " ", "  ", "\n", "\t", "\u3000", "\u00a0", " \n")

func mutate(r *rand.Rand, text string) string {
	chars, lines := []rune(text), strings.SplitAfter(text, "\n")
	if len(chars) == 0 {
		return text
	}
	at, line, piece := r.IntN(len(chars)), r.IntN(len(lines)), pieces[r.IntN(len(pieces))]
	switch r.IntN(10) {
	case 0:
		return string(slices.Delete(chars, at, at+1))
	case 1:
		return string(slices.Delete(chars, at, min(at+1+r.IntN(8), len(chars))))
	case 2, 3:
		return string(chars[:at]) + piece + string(chars[at:])
	case 4:
		return string(chars[:at]) + piece + string(chars[at+1:])
	case 5:
		words := strings.Split(lines[line], " ")
		i := r.IntN(len(words))
		words[i] = piece + strings.Repeat("\n", strings.Count(words[i], "\n"))
		lines[line] = strings.Join(words, " ")
	case 6:
		lines = slices.Delete(lines, line, line+1)
	case 7:
		lines = slices.Insert(lines, r.IntN(len(lines))+1, lines[line])
	case 8:
		lines[line] = strings.TrimSuffix(lines[line], "\n") + []string{"", " "}[r.IntN(2)] + piece + "\n"
	default:
		return string(chars[:at])
	}
	return strings.Join(lines, "")
}

func differential(t *testing.T, seeds []string) {
	t.Helper()
	r := rand.New(rand.NewPCG(*mutantSeed, 0))
	var mutants []string
	for seen := map[string]bool{}; len(mutants) < *mutantCount; {
		seed := seeds[r.IntN(len(seeds))]
		text := seed
		for range 1 + r.IntN(2) {
			text = mutate(r, text)
		}
		if text != seed && !seen[text] {
			seen[text], mutants = true, append(mutants, text)
		}
	}
	valid, differ := 0, 0
	for batch := range slices.Chunk(mutants, 5000) {
		ours := validate(t, batch)
		for i, theirs := range harness.Mermaid(t, batch...) {
			if theirs.Valid {
				valid++
			}
			if theirs.Valid != (ours[i] == "") {
				differ++
				t.Logf("%q\nwe:      %s\nmermaid: %s", batch[i], ours[i], theirs.Error)
			}
		}
	}
	t.Logf("%d mutants, %d valid, %d judged differently", len(mutants), valid, differ)
	if valid*5 < len(mutants) || valid*5 > len(mutants)*4 {
		t.Error("the mutants are too one-sided to tell anything")
	}
	if differ*100 > len(mutants) {
		t.Error("agreement is below 99%")
	}
}

func TestMutantsOfOwnDiagrams(t *testing.T) {
	t.Parallel()
	differential(t, texts(validDiagrams(t)))
}

func TestMutantsOfMermaidDocumentation(t *testing.T) {
	t.Parallel()
	differential(t, texts(readCases(t, harness.Shared(t, "cases", "mermaid-docs.jsonl"))))
}
