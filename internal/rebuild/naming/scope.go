package naming

import (
	"slices"
	"strconv"
	"strings"
)

// Scope hands out names that differ, whatever their letter case, since some become file names.
type Scope struct {
	spell func(words string) string
	taken map[string]bool
}

// unusable are the words that JavaScript or Windows keeps for itself.
var unusable = strings.Fields("break case catch class const continue debugger default delete do else enum export extends false finally for function if import in " +
	"instanceof interface let new null package private protected public return static super switch this throw true try typeof var void while with yield await " +
	"arguments eval key ref con prn aux nul")

// NewScope returns a Scope in which the reserved names are taken.
func NewScope(spell func(words string) string, reserved ...string) *Scope {
	s := &Scope{spell: spell, taken: map[string]bool{}}
	for _, name := range slices.Concat(unusable, reserved) {
		s.taken[strings.ToLower(name)] = true
	}
	return s
}

// Free takes the first of the phrases that is still free, or returns "".
func (s *Scope) Free(phrases ...string) string {
	for _, phrase := range phrases {
		if name := s.spell(phrase); name != "" && !s.taken[strings.ToLower(name)] {
			s.taken[strings.ToLower(name)] = true
			return name
		}
	}
	return ""
}

// Has reports whether a name is taken.
func (s *Scope) Has(name string) bool { return s.taken[strings.ToLower(name)] }

// Take is Free for a thing that must have a name. As a last resort it numbers the first phrase.
func (s *Scope) Take(phrases ...string) string {
	if name := s.Free(phrases...); name != "" {
		return name
	}
	first := phrases[slices.IndexFunc(phrases, func(phrase string) bool { return phrase != "" })]
	for number := 2; ; number++ {
		if name := s.Free(first + " " + strconv.Itoa(number)); name != "" {
			return name
		}
	}
}

// Within returns a noun, and then the noun after each of the scopes, which tell it from its namesakes.
func Within(noun string, scopes ...string) []string {
	phrases := []string{noun}
	for _, scope := range scopes {
		if scope != "" && noun != "" {
			phrases = append(phrases, Join(scope, noun))
		}
	}
	return phrases
}
