package recording

import (
	"bytes"
	"net/http"
	"regexp"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// firefoxLimit is how much of an answer Firefox keeps, counted before decompression.
const firefoxLimit = 1 << 20

// wasCut reports whether the browser kept only the start of a body. No HAR says so.
//
// Older versions of Firefox end the text at the limit. Newer ones drop the bytes past it, put
// NULs in their place, and then decompress the whole. They give the size before decompression.
func (c *content) wasCut(body []byte, header http.Header) bool {
	isText := c.Encoding == ""
	switch size, length := int(c.Size), len(body); {
	case isText && bytes.HasSuffix(body, []byte{0, 0}):
		return true
	case header.Get("Content-Encoding") != "" && size > firefoxLimit && size < length:
		return !endsWhole(body, isText)
	case length < firefoxLimit-utf8.UTFMax:
		return size > firefoxLimit && size > 2*length // a change of encoding loses less
	case size > length+utf8.UTFMax:
		return true
	default:
		return length > firefoxLimit && len(bytes.TrimRight(body, "\x00")) <= firefoxLimit
	}
}

// sourceEnd is how a page, a script or a stylesheet ends.
var sourceEnd = regexp.MustCompile(`([;})\]>]|\*/|\n//.*|//# sourceMappingURL=.*)\s*$`)

// endsWhole judges a body that may have been decompressed from a padded stream.
// That either stops short, or repeats itself to its end.
func endsWhole(body []byte, isText bool) bool {
	const tail, window = 1 << 10, 33 << 10 // gzip copies from up to 32 KiB back
	if start := bytes.TrimSpace(body[:tail]); isText && (bytes.HasPrefix(start, []byte(`{"`)) || bytes.HasPrefix(start, []byte(`[{`))) {
		return jsonfile.Raw(body).IsValid()
	}
	end := body[len(body)-tail:]
	repeats := bytes.Contains(body[len(body)-tail-window:len(body)-1], end)
	endsInSourceMap := bytes.Contains(body, []byte("//# sourceMappingURL=data:"))
	return !repeats && (!isText || sourceEnd.Match(end) || endsInSourceMap)
}
