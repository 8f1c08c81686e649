package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/answers"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Inquiry is what is to be said, and by whom.
type Inquiry struct {
	Person  person.Person
	Message string
	Width   Width
	Answers answers.Sheet

	// subject is that of the message file, and subjectLines is how the file spelt it, as in 件名：お見積り.
	subject, subjectLines string
}

var lineEnd = regexp.MustCompile(`[ \t　]*(\r\n?|\n)`)

// ReadMessage sets the message from the text of its file. A subject at the top is
// taken off, and so is a line that only names the body. The notes say which were.
func (i *Inquiry) ReadMessage(text string) (notes []string) {
	text = strings.TrimSpace(lineEnd.ReplaceAllString(text, "\n"))
	dropTitle := func() {
		if title, body, _ := strings.Cut(text, "\n"); body != "" && vocab.Match("message-title", vocab.Fold(title)) {
			text, notes = strings.TrimSpace(body), append(notes, fmt.Sprintf("the title line %q was left out", title))
		}
	}
	dropTitle()
	if m := vocab.Pattern("message-subject").FindStringSubmatch(text); m != nil {
		i.subject, i.subjectLines = m[1], strings.TrimSpace(m[0])
		text, notes = strings.TrimSpace(text[len(m[0]):]), append(notes, "read subject: "+i.subject)
		dropTitle()
		text = vocab.Without("message-body", text)
	}
	i.Message = text
	return notes
}

// Subject returns that of the message, or else the one in the person file.
func (i *Inquiry) Subject() string { return cmp.Or(i.subject, i.Person[person.Subject]) }

// Whole returns the message under its subject line, for a form that has no box for a subject.
func (i *Inquiry) Whole() string { return strings.TrimSpace(i.subjectLines + "\n" + i.Message) }
