package changes

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

func (d *diff) endpoints() {
	lacksEndpoints := func(v *sight) bool {
		return len(v.API.Endpoints) == 0 && slices.ContainsFunc(v.ObservedRequests, func(r blueprint.Request) bool { return r.API })
	}
	if lacksEndpoints(d.earlier) != lacksEndpoints(d.later) && !d.sameMethods {
		d.skip(finding.Endpoint, "api", otherMethod)
		return
	}
	align(d.earlier.API.Endpoints, d.later.API.Endpoints, (*blueprint.Endpoint).Key, func(a, b *blueprint.Endpoint) {
		switch {
		case b == nil && d.earlier.mayBeByHand(a):
			d.skip(finding.Endpoint, a.String(), onlyEarlier)
		case b == nil:
			d.noteOnlyEarlier(finding.Endpoint, a.String(), "", a.Refs)
		case a == nil && d.later.mayBeByHand(b):
			d.skip(finding.Endpoint, b.String(), onlyLater)
		case a == nil:
			d.noteOnlyLater(finding.Endpoint, b.String(), "", b.Refs)
		default:
			d.endpoint(a, b)
		}
	})
}

// mayBeByHand reports whether an endpoint may have been called only because the user pressed something while recording.
func (v *sight) mayBeByHand(e *blueprint.Endpoint) bool {
	return e.Usage != blueprint.Named && !v.Site.Overrides.RecordedAt.IsZero()
}

func (d *diff) endpoint(a, b *blueprint.Endpoint) {
	d.shape(a.String()+" body", "", a.Body, b.Body)
	switch before, after := a.Success(), b.Success(); {
	case before != nil && after != nil:
		d.shape(a.String(), "", before.Shape, after.Shape)
	case before != nil && slices.ContainsFunc(b.Answers, func(a blueprint.Answer) bool { return a.Status == 404 || a.Status == 410 }):
		d.Changes = append(d.Changes, Change{Kind: finding.Endpoint, Change: Removed, Name: a.String()})
	case before != nil:
		d.skip(finding.Field, a.String(), onlyEarlier)
	case after != nil:
		d.skip(finding.Field, a.String(), onlyLater)
	}
}

// shape compares two shapes at a path. An empty list or a null shows nothing of what it could hold.
func (d *diff) shape(endpoint, path string, a, b *blueprint.Shape) {
	isBlank := func(s *blueprint.Shape) bool { return s == nil || s.Type == blueprint.TypeUnknown }
	name := endpoint + " " + cmp.Or(path, ".")
	switch {
	case isBlank(a) && isBlank(b):
	case isBlank(a):
		d.skip(finding.Field, name, onlyLater)
	case isBlank(b):
		d.skip(finding.Field, name, onlyEarlier)
	case a.Type == blueprint.TypeMixed || b.Type == blueprint.TypeMixed:
	case a.Type.Family() != b.Type.Family():
		d.note(finding.Field, name, string(a.Type), string(b.Type))
	case a.Type == blueprint.TypeArray:
		d.shape(endpoint, path+"[]", a.Items, b.Items)
	case a.Type == blueprint.TypeObject:
		d.members(endpoint, path, a, b)
	}
}

func (d *diff) members(endpoint, path string, a, b *blueprint.Shape) {
	if path != "" {
		path += "."
	}
	// Some answers lack it anyway, or its key is data.
	mayBeAbsent := func(m *blueprint.Member) bool { return m.Optional || m.Key == blueprint.AnyKey }
	typeOf := func(m *blueprint.Member) string { return cmp.Or(string(m.Type), "null") }
	align(a.Fields, b.Fields, func(m **blueprint.Member) string { return (*m).Key }, func(before, after **blueprint.Member) {
		key := path + (*cmp.Or(before, after)).Key
		switch name := endpoint + " " + key; {
		case after == nil && (mayBeAbsent(*before) || len(b.Fields) == 0):
			d.skip(finding.Field, name, onlyEarlier)
		case after == nil:
			d.note(finding.Field, name, typeOf(*before), "")
		case before == nil && (mayBeAbsent(*after) || len(a.Fields) == 0):
			d.skip(finding.Field, name, onlyLater)
		case before == nil:
			d.note(finding.Field, name, "", typeOf(*after))
		default:
			d.shape(endpoint, key, &(*before).Shape, &(*after).Shape)
		}
	})
}
