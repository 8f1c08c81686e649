package lang

import (
	"fmt"
	"slices"
	"strings"
)

// ID names a message: "SUBJECT.key". Write it as a constant, so that the tests find it.
type ID string

// Text is a sentence in both languages. As an argument of a message, it gives each language its own.
type Text struct{ EN, JA string }

// In is the text in one language.
func (t Text) In(l Lang) string { return l.Pick(t.EN, t.JA) }

// Verbatim is a text that both languages write alike, such as a URL.
func Verbatim(text string) Text { return Text{text, text} }

// Say fills in a message in both languages.
func Say(id ID, args ...any) Text { return Text{English.T(id, args...), Japanese.T(id, args...)} }

// T fills in a message. One that has a singular takes it if the first argument is 1.
// A message with no arguments is no format, and may hold a bare %.
func (l Lang) T(id ID, args ...any) string {
	subject, key, _ := strings.Cut(string(id), ".")
	m, ok := catalogue(l, subject)[key]
	if !ok {
		return string(id)
	}
	if len(args) == 0 {
		return m.Other
	}
	format := m.Other
	if singular := args[0] == 1 || args[0] == grouped(1); singular && m.One != "" {
		format = m.One
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if t, ok := arg.(Text); ok {
			args[i] = t.In(l)
		}
	}
	return fmt.Sprintf(format, args...)
}

// Count fills in a message whose only argument, %s, is a number with its digits grouped.
func (l Lang) Count(id ID, n int) string { return l.T(id, grouped(n)) }

type grouped int

func (n grouped) String() string { return Number(int(n)) }

// Each is a message that lists its items with | between them, such as a table's columns.
func (l Lang) Each(id ID) []string { return strings.Split(l.T(id), "|") }

// Table is a subject whose keys are values that are known only at run time, such as the reasons of gaps.
type Table string

// Has reports whether the table words a key.
func (t Table) Has(key string) bool {
	_, ok := catalogue(English, string(t))[key]
	return ok
}

// Say words a key. A key that the table lacks stands for itself.
func (t Table) Say(key string, args ...any) Text {
	if !t.Has(key) {
		return Verbatim(key)
	}
	return Say(ID(string(t)+"."+key), args...)
}

// List words keys as in a sentence.
func (t Table) List(keys []string) Text {
	var en, ja []string
	for _, key := range keys {
		name := t.Say(key)
		en, ja = append(en, name.EN), append(ja, name.JA)
	}
	return Text{English.List(en), Japanese.List(ja)}
}
