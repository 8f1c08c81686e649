package report

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
)

// layOut writes a fact's value for reading, masked, and stops soon after limit bytes.
// The members of the outer level have a line each, as have the objects in its lists.
func layOut(value jsonfile.Raw, limit int) (text string, isCut bool) {
	const oneLine = 100
	w := &valueWriter{Decoder: jsontext.NewDecoder(bytes.NewReader(value), jsontext.AllowInvalidUTF8(true))}
	// The length without white space does not depend on how the file was indented.
	compact := value.Clone()
	w.breaks = compact.Compact() == nil && len(compact) > oneLine
	for w.out.Len() < limit && w.next() {
	}
	return cut(w.out.String(), limit), w.out.Len() >= limit
}

type valueWriter struct {
	*jsontext.Decoder
	out    strings.Builder
	breaks bool
}

// next writes one token, and reports whether there was one.
func (w *valueWriter) next() bool {
	depth := w.StackDepth()
	container, place := w.StackIndex(depth)
	token, err := w.ReadToken()
	if err != nil {
		return false
	}
	switch kind := token.Kind(); {
	case depth == 0 || kind == '}' || kind == ']':
	case container == '{' && place%2 == 1:
		w.out.WriteString(": ")
	default:
		if place > 0 {
			w.out.WriteByte(',')
		}
		if w.startsLine(depth, kind) {
			w.out.WriteString("\n" + strings.Repeat("  ", depth))
		} else if place > 0 {
			w.out.WriteByte(' ')
		}
	}
	switch {
	case token.Kind() != '"':
		w.out.WriteString(token.String())
	case depth == 0:
		w.out.WriteString(doc.Clean(token.String()))
	default:
		w.out.WriteString(strconv.Quote(doc.Clean(token.String())))
	}
	return true
}

func (w *valueWriter) startsLine(depth int, next jsontext.Kind) bool {
	return w.breaks && (depth == 1 || (depth == 2 && next == '{'))
}
