package browser

import (
	"bytes"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

const (
	maxShapeBytes = 1 << 20
	maxShapeDepth = 16
	maxShapeItems = 3
	maxBatch      = 50 // items of a body that is an array, which may each be an operation
)

var (
	graphQLDocument = regexp.MustCompile(`^\s*(#.*\s*)*((query|mutation|subscription|fragment)\b[^{]*)?\{`)
	// A string, a comment, or a number with the name before it.
	graphQLLiteral = regexp.MustCompile(`"""(?s:.*?)"""|"(?:\\.|[^"\\])*"|#.*|((\w+)\s*:\s*)?(-?\b\d+)(\.\d+)?`)
)

// BodyShape keeps a request body's structure and drops its values, which may be
// credentials. It returns the media type too.
func BodyShape(contentType string, body []byte) (string, jsonfile.Raw) {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if len(body) > maxShapeBytes {
		return mediaType, nil
	}
	var value any
	fields := map[string]string{}
	switch {
	case jsonfile.Decode(body, "", &value) == nil: // sendBeacon labels JSON as text/plain
		value = blank(value, "", 0)
	case mediaType == "application/x-www-form-urlencoded":
		form, _ := url.ParseQuery(string(body)) // the pairs that parse are enough
		for name := range form {
			fields[name] = ""
		}
		value = fields
	case mediaType == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			fields[part.FormName()] = ""
		}
		value = fields
	default:
		return mediaType, nil
	}
	shape, _ := jsonfile.Compact(value) // it holds only what JSON can
	return mediaType, shape
}

func blank(value any, key string, depth int) any {
	if depth > maxShapeDepth {
		return nil
	}
	switch v := value.(type) {
	case map[string]any:
		for name := range v {
			if _, isRPC := v["jsonrpc"]; !isRPC || name != "method" {
				v[name] = blank(v[name], name, depth+1)
			}
		}
	case []any:
		if v = v[:min(len(v), maxBatch)]; depth > 0 {
			v = v[:min(len(v), maxShapeItems)]
		}
		for i := range v {
			v[i] = blank(v[i], "", depth+1)
		}
		return v
	case string:
		if key == "operationName" {
			return v
		} else if key == "query" && graphQLDocument.MatchString(v) {
			return graphQLLiteral.ReplaceAllStringFunc(v, blankLiteral)
		}
		return ""
	case float64:
		return 0
	case bool:
		return false
	}
	return value
}

func blankLiteral(literal string) string {
	m := graphQLLiteral.FindStringSubmatch(literal)
	switch named, name, whole, fraction := m[1], m[2], m[3], m[4]; {
	case literal[0] == '"':
		return `""`
	case literal[0] == '#':
		return ""
	case fraction != "":
		return named + "0.0"
	case lexicon.IsPageSize(name, whole):
		return literal
	default:
		return named + "0"
	}
}
