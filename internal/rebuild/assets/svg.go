package assets

import (
	"bytes"
	"encoding/xml"
	"html"
	"regexp"
	"strings"
)

var (
	escapes   = regexp.MustCompile(`%[0-9a-fA-F]{2}`)
	spriteUse = regexp.MustCompile(` data-sprite="([^"#]*)#([\w-]+)"`)
)

// withoutScripts drops from an SVG file whatever could run. Text that is no XML gives nothing.
func withoutScripts(data []byte) []byte {
	var out bytes.Buffer
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Strict = false
	for skipped, done := 0, int64(0); ; done = d.InputOffset() {
		token, err := d.RawToken()
		if err != nil {
			return out.Bytes()
		}
		switch token := token.(type) {
		case xml.StartElement:
			if skipped > 0 || runs(token) {
				skipped++
			}
		case xml.EndElement:
			if skipped > 0 {
				skipped--
				continue
			}
		}
		if skipped == 0 {
			out.Write(data[done:d.InputOffset()])
		}
	}
}

func runs(e xml.StartElement) bool {
	name := strings.ToLower(e.Name.Local)
	for _, a := range e.Attr {
		scheme := strings.ToLower(strings.Join(strings.Fields(a.Value), ""))
		if strings.HasPrefix(strings.ToLower(a.Name.Local), "on") || strings.Contains(scheme, "javascript:") {
			return true
		}
	}
	return name == "script" || name == "foreignobject"
}

// Resolved returns an inline drawing with the symbols that it takes from a sprite file copied in.
func (s *Shelf) Resolved(drawing string) string {
	var symbols string
	drawing = spriteUse.ReplaceAllStringFunc(drawing, func(use string) string {
		groups := spriteUse.FindStringSubmatch(use)
		sprite, _ := s.read(html.UnescapeString(groups[1]))
		symbols += string(withoutScripts(regexp.MustCompile(`(?s)<symbol[^>]* id="` + groups[2] + `".*?</symbol>`).Find(sprite)))
		return ` href="#` + groups[2] + `"`
	})
	if symbols == "" {
		return drawing
	}
	return strings.TrimSuffix(drawing, "</svg>") + symbols + "</svg>"
}

// Drawing makes a file of an inline SVG and returns its address.
func (s *Shelf) Drawing(name, drawing string) string {
	if opening, _, _ := strings.Cut(drawing, ">"); !strings.Contains(opening, "xmlns=") {
		drawing = `<svg xmlns="http://www.w3.org/2000/svg"` + strings.TrimPrefix(drawing, "<svg")
	}
	return s.Put("/images/"+name+".svg", withoutScripts([]byte(drawing+"\n")))
}
