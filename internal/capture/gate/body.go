package gate

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// MaxBodyBytes is the largest body, on the wire and again after decompression.
const MaxBodyBytes = 64 << 20

// allowance is the byte budget as one request meets it. The zero value is no limit.
type allowance struct{ left, whole int64 }

// unwanted refuses, from the head alone, a body that would only burden the site.
func unwanted(resp *Response) error {
	mediaType := resp.MediaType()
	readable := slices.ContainsFunc([]string{"text/", "image/", "xml", "json", "javascript"}, func(s string) bool { return strings.Contains(mediaType, s) })
	switch {
	case !resp.OK():
	case mediaType == "text/event-stream" || mediaType == "multipart/x-mixed-replace":
		return fault(authz.OpenStream, "it is a stream that does not end (%s)", mediaType)
	case resp.Kind.IsPage() && mediaType != "" && !readable:
		return fault(authz.NotAPage, "it is %s, not a web page", mediaType)
	case resp.Kind != ledger.KindFile && (strings.HasPrefix(mediaType, "video/") || strings.HasPrefix(mediaType, "audio/")):
		return fault(authz.NotNeeded, "%s is not needed to show the page", mediaType)
	}
	return nil
}

var errTooLarge = fault(authz.TooLarge, "the body is larger than the limit of %d MiB", MaxBodyBytes>>20)

// bound is how many bytes of a body may be read, and the fault of a longer one.
type bound struct {
	bytes int64
	over  error
	// budget is set where a longer body is too large for any run with this budget, and so is not asked for again.
	budget int64
}

// boundOf takes the length that the server states, or -1.
func (a allowance) boundOf(kind ledger.Kind, length int64) bound {
	half := a.whole / 2
	neverFits := func(n int64) bound {
		return bound{n, fault(authz.TooLarge, "the body is larger than %d bytes, too much for a run's budget of %d", n, a.whole), a.whole}
	}
	switch unstated := length < 0; {
	case a.whole == 0 || a.left >= MaxBodyBytes || length > MaxBodyBytes:
		return bound{bytes: MaxBodyBytes, over: errTooLarge}
	case length > a.whole:
		return neverFits(a.whole)
	case unstated && a.left >= half && isDispensable(kind): // it must not starve the page's other pictures
		return neverFits(half)
	case unstated && a.left >= half: // reading that much again would spend every later run
		return neverFits(a.left)
	}
	return bound{bytes: a.left, over: fault(authz.BudgetSpent, "the body is larger than the %d bytes left in this run's budget", a.left)}
}

func readBody(resp *Response, answer *http.Response, a allowance, alive func()) error {
	if err := unwanted(resp); err != nil || resp.Method == http.MethodHead {
		return err
	}
	limit := a.boundOf(resp.Kind, answer.ContentLength)
	if answer.ContentLength > limit.bytes {
		resp.OverBudget = limit.budget
		return limit.over
	}
	wire := &meter{Reader: answer.Body, limit: limit.bytes, over: limit.over, alive: alive}
	body, err := io.ReadAll(wire)
	if resp.WireSize = wire.n; wire.n > limit.bytes {
		resp.OverBudget = limit.budget
	}
	// The last coding that the server applied is the first to undo.
	for _, coding := range slices.Backward(strings.Split(strings.Join(answer.Header.Values("Content-Encoding"), ","), ",")) {
		if err == nil && len(body) > 0 {
			body, err = decode(strings.ToLower(strings.TrimSpace(coding)), body, alive)
		}
	}
	resp.Content = body
	return err
}

// notCodings are what misconfigured servers write where they encode nothing.
var notCodings = []string{"", "identity", "none", "utf-8", "utf8", "binary", "7bit", "8bit"}

func decode(coding string, body []byte, alive func()) (_ []byte, err error) {
	var plain io.Reader
	switch coding {
	case "gzip", "x-gzip":
		plain, err = gzip.NewReader(bytes.NewReader(body))
	case "br":
		plain = brotli.NewReader(bytes.NewReader(body))
	case "deflate":
		if plain, err = zlib.NewReader(bytes.NewReader(body)); err != nil {
			plain, err = flate.NewReader(bytes.NewReader(body)), nil // browsers also take it without zlib's wrapper
		}
	case "zstd":
		decoder, err := zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxBodyBytes))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		plain = decoder
	default:
		if slices.Contains(notCodings, coding) {
			return body, nil
		}
		return nil, fault(authz.UnknownEncoding, "its Content-Encoding is %.40q, which was not asked for and cannot be decoded", coding)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(&meter{Reader: plain, limit: MaxBodyBytes, over: errTooLarge, alive: alive})
}

// meter counts what passes and fails past a limit.
type meter struct {
	io.Reader
	n, limit int64
	over     error
	alive    func()
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p[:min(int64(len(p)), m.limit-m.n+1)])
	m.alive()
	if m.n += int64(n); m.n > m.limit {
		return n, m.over
	}
	return n, err
}
