package infer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func deliveryTopic(key, en, ja string) topic { return topic{blueprint.SectionDelivery, key, en, ja} }

func (b *builder) delivery() {
	entry := b.Screens[0]
	protocol := entry.Connection.Value.Protocol
	findings := []blueprint.Finding{b.edge(), deliveryTopic("protocol", "Protocol", "プロトコル").finding(protocol, "", text{en: protocol}, entry.Connection.ID)}
	t := deliveryTopic("page_caching", "Caching of pages", "ページのキャッシュ")
	if value := entry.Headers.Value["cache-control"]; value != "" {
		findings = append(findings, t.finding(value, blueprint.Present, text{en: "Cache-Control: " + brief(value, 120)}, entry.Headers.ID))
	} else {
		findings = append(findings, t.finding("", blueprint.Missing, say("The entry page sends no Cache-Control.", "入口ページに Cache-Control はありません。"), entry.Headers.ID))
	}
	b.x.DeliveryTopology.Findings = slices.Concat(findings, b.fileDelivery())
}

func (b *builder) edge() blueprint.Finding {
	t := deliveryTopic("edge", "CDN and hosting", "CDN とホスティング")
	entry := b.Screens[0]
	if names, evidence := b.stack("hosting", "cdn"); names != nil {
		return b.inferred(t, strings.Join(names, ", "), say("The site or its files are delivered through %s.", "サイトまたはそのファイルは %s を通じて配信されています。", list(names, 4)), blueprint.Medium,
			say("Headers or addresses name them.", "ヘッダーまたは URL にその名前があります。"), evidence...)
	}
	for _, name := range []string{"x-cache", "cache-status", "via", "age"} {
		if value := entry.Headers.Value[name]; value != "" {
			return b.inferred(t, "cache", say("A cache or a proxy stands before the server.", "サーバーの手前にキャッシュまたはプロキシがあります。"), blueprint.Medium,
				say("The entry page has the header %s: %s.", "入口ページにヘッダー %s: %s があります。", name, brief(value, 60)), entry.Headers.ID)
		}
	}
	return b.unknown(t, noEvidence, say("No header or address shows a CDN or names the host.", "CDN やホスティング事業者を示すヘッダー・URL はありません。"))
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
		findings = append(findings, deliveryTopic("compression", "Compression", "圧縮").finding(cmp.Or(strings.Join(encodings, ", "), "none"), share(compressed, texts),
			say("%d of the site's %d pages, scripts and stylesheets came compressed.", "ページ・スクリプト・CSS %[2]d 件のうち %[1]d 件が圧縮されています。", compressed, texts), evidence...))
	}
	if files > 0 {
		findings = append(findings, deliveryTopic("file_caching", "Caching of files", "ファイルのキャッシュ").finding("", share(cached, files),
			say("%d of the site's %d static files or groups of images may be cached for an hour or more.", "静的ファイル（画像はフォルダー単位）%[2]d 件のうち %[1]d 件が 1 時間以上キャッシュ可能です。", cached, files), evidence...))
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
