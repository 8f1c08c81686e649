package crawl

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func encode(e encoding.Encoding, text string) string {
	encoded, _ := e.NewEncoder().String(text)
	return encoded
}

const urlset = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>https://a.example/会社?a=1&amp;b=2</loc></url></urlset>`

var savedSitemaps = map[string]string{
	"clean":          urlset,
	"BOM and CRLF":   "\ufeff\r\n\r\n<?xml version=\"1.0\"?>\r\n" + strings.ReplaceAll(urlset, "<loc>", "\r\n<loc>\r\n  "),
	"upper case":     strings.NewReplacer("urlset", "URLSET", "loc>", "LOC>", "url>", "URL>").Replace(urlset),
	"bare ampersand": strings.ReplaceAll(urlset, "&amp;", "&"),
	"CDATA":          strings.NewReplacer("<loc>", "<loc><![CDATA[", "&amp;", "&", "</loc>", "]]></loc>").Replace(urlset),
	"with an image":  strings.ReplaceAll(urlset, "</url>", "<image:image><image:loc>https://a.example/a.png</image:loc></image:image></url>"),
	"Shift_JIS":      encode(japanese.ShiftJIS, `<?xml version="1.0" encoding="Shift_JIS"?>`+urlset),
	"UTF-16":         encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), `<?xml version="1.0" encoding="UTF-16"?>`+urlset),
	"RSS":            `<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><link>https://a.example/</link><item><atom:link href="/b"/><link>https://a.example/会社?a=1&amp;b=2</link></item></channel></rss>`,
	"RSS 1.0":        `<rdf:RDF><channel><link>https://a.example/</link></channel><item><link>https://a.example/会社?a=1&amp;b=2</link></item></rdf:RDF>`,
	"Atom":           `<feed><link href="/"/><entry><link rel="replies" href="/c"/><link href="https://a.example/会社?a=1&amp;b=2"/></entry></feed>`,
	"text":           "\ufeffOur pages\r\n\r\n https://a.example/会社?a=1&b=2 \r\n",
}

func TestSitemapsAsTheyAreSaved(t *testing.T) {
	for name, data := range savedSitemaps {
		if pages, _, err := parseSitemap([]byte(data)); err != nil || !slices.Equal(pages, []string{"https://a.example/会社?a=1&b=2"}) {
			t.Errorf("%s: %q, %v", name, pages, err)
		}
	}
}

func FuzzParseSitemap(f *testing.F) {
	for _, data := range savedSitemaps {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages, sitemaps, _ := parseSitemap(data)
		for _, loc := range append(pages, sitemaps...) {
			if loc != strings.TrimSpace(loc) {
				t.Errorf("%q has space around it", loc)
			}
		}
	})
}
