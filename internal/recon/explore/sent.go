package explore

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// The limits of what is reported of one record's requests.
const (
	maxValues    = 200
	longestValue = 300
)

// noteSent adds to a record what the writes that the server accepted held. It reads
// the requests and not the form, since a script may send more than was typed.
func (x *explorer) noteSent(r *Record, writes []pilot.Call) {
	for _, w := range writes {
		if w.Status >= http.StatusBadRequest {
			continue
		}
		for _, v := range valuesOf(w) {
			if v.Value != "" && weburl.IsSecretName(v.Name) {
				v.Value = secret.Mask
			}
			// A secret is masked before the cut, which could leave half of it.
			if letters := []rune(x.Clean(v.Value)); len(letters) > longestValue {
				v.Value = string(letters[:longestValue]) + "…"
			}
			v.Name, v.Value = strings.ToValidUTF8(v.Name, "?"), strings.ToValidUTF8(v.Value, "?")
			if v.Value != "" && len(r.Sent) < maxValues && !slices.Contains(r.Sent, v) {
				r.Sent = append(r.Sent, v)
			}
		}
	}
}

func valuesOf(w pilot.Call) []appmap.Value {
	mediaType, parameters, _ := mime.ParseMediaType(w.ContentType)
	var members map[string]jsontext.Value
	switch {
	case len(w.Body) == 0:
		return formValues(w.URL.RawQuery)
	case mediaType == "application/x-www-form-urlencoded":
		return formValues(string(w.Body))
	case mediaType == "multipart/form-data":
		return partValues(multipart.NewReader(bytes.NewReader(w.Body), parameters["boundary"]))
	case jsonfile.Decode(w.Body, "", &members) == nil:
		return memberValues(members)
	}
	return []appmap.Value{{Name: "(body)", Value: fmt.Sprintf("%d bytes of %s", len(w.Body), mediaType)}}
}

// formValues keeps the order of the fields, which url.ParseQuery loses.
func formValues(encoded string) (all []appmap.Value) {
	for pair := range strings.SplitSeq(encoded, "&") {
		one, _ := url.ParseQuery(pair) // what can be read is enough
		for name := range one {
			all = append(all, appmap.Value{Name: name, Value: one.Get(name)})
		}
	}
	return all
}

func partValues(parts *multipart.Reader) (all []appmap.Value) {
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		content, _ := io.ReadAll(part) // as above
		v := appmap.Value{Name: part.FormName(), Value: string(content)}
		if part.FileName() != "" {
			v.Value = fmt.Sprintf("%s (%d bytes)", part.FileName(), len(content))
		}
		all = append(all, v)
	}
	return all
}

func memberValues(members map[string]jsontext.Value) (all []appmap.Value) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		raw := members[name]
		text := string(raw)
		if raw.Kind() == '"' {
			_ = jsonfile.Decode(raw, "", &text) // it is a string
		}
		if raw.Kind() != 'n' {
			all = append(all, appmap.Value{Name: name, Value: text})
		}
	}
	return all
}
