package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxEvidence keeps a conclusion about a large site from citing all of its pages.
const maxEvidence = 8

// text is a sentence in both languages.
type text = lang.Text

func say(id lang.ID, args ...any) text { return lang.Say(id, args...) }

// refs returns the first distinct ids that are not empty.
func refs(ids ...string) (list blueprint.Refs) {
	for _, id := range ids {
		if id != "" && len(list) < maxEvidence && !slices.Contains(list, id) {
			list = append(list, id)
		}
	}
	return list
}

var (
	plainKey = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,60}$`)
	notPlain = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)
)

// recordID is readable where the key allows, and the same in every run.
func recordID(prefix, key string) string {
	if plainKey.MatchString(key) {
		return prefix + "-" + key
	}
	readable := strings.Trim(notPlain.ReplaceAllString(key, "-"), "-")
	return strings.ReplaceAll(prefix+"-"+readable[:min(len(readable), 48)]+"-"+observe.Digest(key), "--", "-")
}

func (b *builder) add(r blueprint.Record) *blueprint.Record {
	if _, known := b.at[r.ID]; !known {
		b.at[r.ID], b.x.Records = len(b.x.Records), append(b.x.Records, r)
	}
	return &b.x.Records[b.at[r.ID]]
}

// conclude records an inference, and returns its id followed by its evidence.
// One fact never gives high confidence.
func (b *builder) conclude(section, key string, claim text, level string, why text, evidence ...string) blueprint.Refs {
	evidence = refs(evidence...)
	if level == blueprint.High && len(evidence) < 2 {
		level = blueprint.Medium
	}
	r := b.add(blueprint.Record{
		ID: recordID("inf", key), Kind: blueprint.Inference, Section: section, Claim: claim.EN, ClaimJA: claim.JA,
		EvidenceRefs: evidence, Confidence: &blueprint.Confidence{Level: level, Rationale: why.EN, RationaleJA: why.JA},
	})
	return append(blueprint.Refs{r.ID}, evidence...)
}

// topic is what a finding is about.
type topic struct {
	section, key string
	label        text
}

func (t topic) finding(value, status string, statement text, ids ...string) blueprint.Finding {
	return blueprint.Finding{Key: t.key, Label: t.label.EN, LabelJA: t.label.JA, Value: value, Status: status, Text: statement.EN, TextJA: statement.JA, Refs: refs(ids...)}
}

// inferred is a finding that states an inference of its own.
func (b *builder) inferred(t topic, value string, claim text, level string, why text, evidence ...string) blueprint.Finding {
	return t.finding(value, "", claim, b.conclude(t.section, t.key, claim, level, why, evidence...)...)
}

// unknown is a finding that states a gap of its own.
func (b *builder) unknown(t topic, reason string, detail text) blueprint.Finding {
	return t.finding("", "", detail, b.unseen(t, reason, detail))
}

// list joins the first few names.
func list(names []string, limit int) text {
	shown := head(names, limit)
	t := text{EN: lang.English.List(shown), JA: lang.Japanese.List(shown)}
	if more := len(names) - limit; more > 0 {
		return say("format.and-more", t, more)
	}
	return t
}

func head[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// appendNew appends the items that are not empty and not there yet.
func appendNew(names []string, items ...string) []string {
	for _, item := range items {
		if item != "" && !slices.Contains(names, item) {
			names = append(names, item)
		}
	}
	return names
}
