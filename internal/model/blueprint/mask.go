package blueprint

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

var (
	email = regexp.MustCompile(`[A-Za-z0-9._%+-]+(?:@|＠|%40)(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}`)
	// logo@2x.png and jquery@3.6.0.min.js are files.
	fileName = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp|avif|m?js|css|json|map|woff2?)$`)
	phone    = regexp.MustCompile(strings.NewReplacer("D", "[0-9０-９]", "S", "[-‐－−ー ]").Replace(
		`[+＋]D{1,3}(?:[-. ]?\(?D{1,4}\)?){2,5}|[0０]D{1,4}(?:SD{1,4}S|[(（]D{1,4}[)）])D{3,4}|[(（]D{2,5}[)）] ?D{1,4}SD{4}|D{3}[-.]D{3}[-.]D{4}|0[1-9]\d{8,9}`))
	credential = regexp.MustCompile(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\b(?:[spr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[abprs]-|AIza|AKIA|sk-)[\w-]{16,}|[A-Za-z0-9]{32,}`)
)

// MaskURL is how every URL of a site, absolute or not, is written outside
// snapshots/, the ledger and the manifest. It hides secrets wherever they stand,
// and in the query all that Mask does. A path keeps its ids and hashed file names.
func MaskURL(address string) string {
	path, query, found := strings.Cut(weburl.HideSecrets(address), "?")
	if !found {
		return path
	}
	return path + "?" + Mask(query)
}

// Mask replaces e-mail addresses, phone numbers, token-like strings and the
// secrets of URLs in a site's text with [email], [phone] and [token]. Masking
// twice changes nothing more.
func Mask(text string) string {
	text = weburl.HideSecrets(text)
	if strings.ContainsAny(text, "@＠%") {
		text = email.ReplaceAllStringFunc(text, func(match string) string {
			if fileName.MatchString(match) {
				return match
			}
			return "[email]"
		})
	}
	if countDigits(text) == 0 {
		return text
	}
	if len(text) >= 19 {
		text = credential.ReplaceAllStringFunc(text, func(match string) string {
			if digits := countDigits(match); digits < 2 && !strings.HasPrefix(match, "eyJ") || digits == len(match) {
				return match // a long word or a long number
			}
			return "[token]"
		})
	}
	if countDigits(text) < minPhoneDigits {
		return text
	}
	return maskPhones(text)
}

const minPhoneDigits = 10

func maskPhones(text string) string {
	var b strings.Builder
	done := 0
	for _, at := range phone.FindAllStringIndex(text, -1) {
		// Part of a longer number, a decimal or an identifier is no phone number.
		joined := at[0] > 0 && (isWordByte(text[at[0]-1]) && !strings.HasSuffix(strings.ToLower(text[:at[0]]), "tel") || at[0] > 1 && strings.IndexByte(".-", text[at[0]-1]) >= 0 && isDigit(rune(text[at[0]-2]))) ||
			at[1] < len(text) && isWordByte(text[at[1]])
		if digits := countDigits(text[at[0]:at[1]]); !joined && digits >= minPhoneDigits && digits <= 15 {
			b.WriteString(text[done:at[0]] + "[phone]")
			done = at[1]
		}
	}
	return b.String() + text[done:]
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' || r >= '０' && r <= '９' }

func isWordByte(c byte) bool { return isDigit(rune(c)) || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

func countDigits(text string) (n int) {
	for _, r := range text {
		if isDigit(r) {
			n++
		}
	}
	return n
}
