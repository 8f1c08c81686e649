package api

import (
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// IsData reports whether a request of that kind may be a call of an API.
func IsData(kind ledger.Kind) bool { return kind == ledger.KindData || kind == ledger.KindStream }

// NewCall makes the call of an attempt on u, less its answer's body. The response may be nil.
func NewCall(u *url.URL, a snapshot.Attempt, r *snapshot.Response) Call {
	c := Call{Method: a.Method, URL: u, Stream: a.Kind == ledger.KindStream, Body: a.BodyShape, BodyType: a.ContentType}
	if a.Refused != nil {
		c.Refused = a.Refused.Reason
	}
	if r != nil {
		c.LoggedIn = r.LoggedIn
		if c.Status, c.ContentType = r.Status, r.MediaType(); r.Failure != nil {
			c.Refused = r.Failure.Reason
		}
	}
	return c
}

// Answered returns the operations of a render's data calls that have a stored answer.
func Answered(store *snapshot.Store, render *snapshot.Render) (parts []Part, _ error) {
	for _, a := range render.Requests {
		u, err := url.Parse(a.URL)
		if err != nil || a.Kind != ledger.KindData || a.SnapshotID == "" {
			continue
		}
		r, err := store.Response(a.SnapshotID)
		if err != nil {
			return nil, err
		}
		if c := NewCall(u, a, r); r.Body != "" {
			if c.Answer, err = store.Body(r.Body); err != nil {
				return nil, err
			}
			parts = append(parts, Split(c)...)
		}
	}
	return parts, nil
}
