package infer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func deliveryTopic(key string, label lang.ID) topic {
	return topic{blueprint.SectionDelivery, key, say(label)}
}

func (b *builder) delivery() {
	entry := b.Screens[0]
	protocol := entry.Connection.Value.Protocol
	findings := []blueprint.Finding{b.edge(), deliveryTopic("protocol", "delivery.protocol").finding(protocol, "", text{EN: protocol}, entry.Connection.ID)}
	t := deliveryTopic("page_caching", "delivery.caching-of-pages")
	if value := entry.Headers.Value["cache-control"]; value != "" {
		findings = append(findings, t.finding(value, blueprint.Present, text{EN: "Cache-Control: " + brief(value, 120)}, entry.Headers.ID))
	} else {
		findings = append(findings, t.finding("", blueprint.Missing, say("delivery.no-cache-control"), entry.Headers.ID))
	}
	b.x.DeliveryTopology.Findings = slices.Concat(findings, b.fileDelivery())
}

func (b *builder) edge() blueprint.Finding {
	t := deliveryTopic("edge", "delivery.cdn-and-hosting")
	entry := b.Screens[0]
	if names, evidence := b.stack("hosting", "cdn"); names != nil {
		return b.inferred(t, strings.Join(names, ", "), say("delivery.through", list(names, 4)), blueprint.Medium,
			say("delivery.why-named"), evidence...)
	}
	for _, name := range []string{"x-cache", "cache-status", "via", "age"} {
		if value := entry.Headers.Value[name]; value != "" {
			return b.inferred(t, "cache", say("delivery.proxy"), blueprint.Medium,
				say("delivery.why-header", name, brief(value, 60)), entry.Headers.ID)
		}
	}
	return b.unknown(t, noEvidence, say("delivery.no-edge"))
}

// fileDelivery counts how the site's own files are compressed and cached, each file once.
func (b *builder) fileDelivery() (findings []blueprint.Finding) {
	const worthCompressing, hour = 1400, 60 * 60 // one packet
	var texts, compressed, files, cached int
	var evidence blueprint.Refs
	var encodings []string
	seen := map[string]bool{}
	for e := range exchangesOf(b.Screens...) {
		if e.Status/100 != 2 || b.party(e.Host) == thirdParty || seen[e.Host+e.Pattern] {
			continue
		}
		seen[e.Host+e.Pattern], evidence = true, cite(evidence, e.fact)
		code := e.Kind == ledger.KindScript || e.Kind == ledger.KindStylesheet
		if (code || e.Kind == ledger.KindDocument) && (e.Bytes > worthCompressing || e.Encoding != "") {
			if texts++; e.Encoding != "" {
				compressed, encodings = compressed+1, appendNew(encodings, e.Encoding)
			}
		}
		if code || e.Kind == ledger.KindImage || e.Kind == ledger.KindFont {
			files++
			if m := maxAge.FindStringSubmatch(e.CacheControl); m != nil {
				if seconds, _ := strconv.Atoi(m[1]); seconds >= hour { // an overflow gives the largest int
					cached++
				}
			}
		}
	}
	if texts > 0 {
		findings = append(findings, deliveryTopic("compression", "delivery.compression").finding(cmp.Or(strings.Join(encodings, ", "), "none"), share(compressed, texts),
			say("delivery.compressed-share", compressed, texts), evidence...))
	}
	if files > 0 {
		findings = append(findings, deliveryTopic("file_caching", "delivery.caching-of-files").finding("", share(cached, files),
			say("delivery.cached-share", cached, files), evidence...))
	}
	return findings
}

// share is the status of something that should hold for nearly all.
func share(n, of int) string {
	switch {
	case n*10 >= of*8:
		return blueprint.Present
	case n > 0:
		return blueprint.Weak
	}
	return blueprint.Missing
}
