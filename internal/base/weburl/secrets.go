package weburl

import (
	"slices"
	"strings"
)

// Hidden stands in for a secret.
const Hidden = "[token]"

// A URL that travels in another's query has its delimiters percent-encoded, so each has two spellings.
var (
	parameterStart = lazily(`(?i)([?&;#]|%3F|%26|%3B|%23)((?:[\w.\[\]-]|%5B|%5D){1,80})(=|%3D)`)
	plainEnd       = lazily(`[&#\s"'<>\\]`)
	pathValueEnd   = lazily(`[&#\s"'<>\\;?]`)
	encodedEnd     = lazily(`(?i)[&#\s"'<>\\]|%26|%23`)
	pathRun        = lazily(`(?i)(?:(?:/|%2F)(?:[\w.~=+:-]|\[token\]|%3D|%2B|%3A)+)+`)
	pathSegment    = lazily(`(?i)(/|%2F)((?:[^/%]|%[^2]|%2[^F])+)`)
	userInfo       = lazily(`(://)[^\s/?#@:"'<>]*:[^\s/?#"'<>]+@`)
)

// Names are compared in lower case, without their punctuation.
var (
	secretName = lazily(`passw(or)?d|passphrase|passcode|secret($|[^a])|csrf|xsrf|credential|token($|id|key|value|hash)|` +
		`(api|access|auth|private|license|subscription|session|sess|app|reset|activation)key|sess(ion)?id|` +
		`(nonce|signature|jwt|pwd|authcode|accesscode|samlresponse)$|^(pass|pw|userpass|auth|authorization|bearer|otp|totp|pin|sig|hmac)$`)
	// These also name ordinary things: ?key=price, ?session=morning, ?code=JP.
	doubtfulName = lazily(`^(key|sid|session|sess|ticket|invite|code|state|hash)$`)
	// A one-time link names its purpose and then gives its token.
	oneTimeStep = lazily(`(?i)(^|[-_])(reset|verify|verification|confirm|confirmation|activate|activation|invite|invites|invitations?|magic|` +
		`tokens?|unsubscribe|recover|recovery|password|unlock|auth|login|signin|session|secret|webhooks?)($|[-_])|^(reset|forgot)password$`)
	words    = lazily(`^(([A-Z]?[a-z]{1,19}([A-Z][a-z]{2,})*|[A-Z]{1,5}|[a-zA-Z]{0,6}\d{1,4})([-_.+:]+|$))+$`)
	fileLike = lazily(`\.[a-z][a-z0-9]{1,4}$`)
	webToken = lazily(`^eyJ[\w-]{6,}\.`)
)

const (
	shortestToken = 8
	// A product's code is as opaque as a short token, and so is a record's id in a path.
	shortestCode      = 16
	shortestBareToken = 32
)

// HideSecrets replaces the passwords, keys, session ids and one-time tokens of
// every URL in text. It knows them by their parameter's name, by the path before
// them or by their shape. Hiding twice changes nothing more.
func HideSecrets(text string) string {
	if strings.ContainsAny(text, "=%") {
		text = hideParameters(text)
	}
	if strings.Contains(text, "@") {
		text = userInfo().ReplaceAllString(text, "${1}")
	}
	if strings.ContainsAny(text, "/%") {
		text = pathRun().ReplaceAllStringFunc(text, hideSegments)
	}
	return text
}

// IsSecretName reports whether a name, of a parameter or anything else, says that its value is a secret.
func IsSecretName(name string) bool { return secretName().MatchString(bareName(name)) }

func hideParameters(text string) string {
	var b strings.Builder
	done := 0
	for _, at := range parameterStart().FindAllStringSubmatchIndex(text, -1) {
		name := bareName(text[at[4]:at[5]])
		certain := secretName().MatchString(name)
		if at[0] < done || !certain && !doubtfulName().MatchString(name) {
			continue
		}
		value := valueAt(text[at[1]:], text[at[2]:at[3]], text[at[6]:at[7]])
		if certain && !isSwitch(value) || isOpaqueValue(name, value) {
			b.WriteString(text[done:at[1]] + Hidden)
			done = at[1] + len(value)
		}
	}
	return b.String() + text[done:]
}

var namePunctuation = strings.NewReplacer("%5b", "", "%5d", "", "[", "", "]", "", "_", "", "-", "", ".", "")

func bareName(name string) string { return namePunctuation.Replace(strings.ToLower(name)) }

// valueAt returns the value that rest starts with, less the punctuation of the sentence around it.
func valueAt(rest, opener, equals string) string {
	end := plainEnd()
	if equals != "=" {
		end = encodedEnd()
	} else if opener == ";" {
		end = pathValueEnd()
	}
	if at := end.FindStringIndex(rest); at != nil {
		rest = rest[:at[0]]
	}
	return strings.TrimRight(rest, ").,;:")
}

// isSwitch reports whether a value is empty, a flag such as ?password_changed=1, or a template's hole.
func isSwitch(value string) bool {
	return slices.Contains([]string{"", "0", "1", "true", "false"}, value) || value[0] == '{' && value[len(value)-1] == '}'
}

func isOpaqueValue(name, value string) bool {
	if name == "code" || name == "state" || name == "hash" {
		return len(value) >= shortestCode && isOpaque(value)
	}
	return isOpaque(value)
}

// isOpaque reports whether text is long enough for a token, and reads as no words.
func isOpaque(text string) bool { return len(text) >= shortestToken && !words().MatchString(text) }

var randomID = lazily(`^[\w-]{12,}$`)

// IsOpaque reports whether a path segment is a generated id, such as a nanoid or a ULID.
func IsOpaque(segment string) bool {
	return randomID().MatchString(segment) && isOpaque(segment) && (!isSlug(segment) || segment != strings.ToLower(segment))
}

func hideSegments(path string) string {
	var b strings.Builder
	oneTime, previous := false, ""
	for _, m := range pathSegment().FindAllStringSubmatch(path, -1) {
		segment := strings.TrimRight(m[2], ".:")
		shown := m[2]
		ofOneTimeLink := oneTime && (isOpaque(segment) || followsItsVerb(previous, segment))
		if webToken().MatchString(segment) || (!fileLike().MatchString(segment) && (ofOneTimeLink || isBareToken(segment))) {
			shown = Hidden + m[2][len(segment):]
		}
		oneTime, previous = oneTime || namesOneTimeStep(shown), shown
		b.WriteString(m[1] + shown)
	}
	return b.String()
}

var oneTimeVerb = lazily(`(?i)(^|[-_])(reset|verify|activate|invite|magic|unsubscribe)($|[-_])`)

// followsItsVerb takes more for a token where a page is unlikely, as right after /reset: words with a figure, or one very long word.
func followsItsVerb(previous, segment string) bool {
	hasFigure := len(segment) >= shortestToken && strings.ContainsAny(segment, "0123456789")
	longWord := len(segment) >= shortestCode && !strings.ContainsAny(segment, "-_")
	return (hasFigure || longWord) && oneTimeVerb().MatchString(previous) && namesOneTimeStep(previous)
}

// namesOneTimeStep tells /password-reset from a host, and from an article on how to reset a password.
func namesOneTimeStep(segment string) bool {
	const mostWords = 3
	return strings.Count(segment, "-") < mostWords && !strings.Contains(segment, ".") && oneTimeStep().MatchString(segment)
}

// isBareToken needs both letter cases: commits, content hashes and record ids are written in one.
func isBareToken(segment string) bool {
	return len(segment) >= shortestBareToken && strings.ContainsAny(segment, "0123456789") &&
		segment != strings.ToLower(segment) && segment != strings.ToUpper(segment) && isOpaque(segment) && !isSlug(segment)
}

// isSlug reports whether hyphens or underscores stand as close as they do between words.
func isSlug(segment string) bool {
	const longWord = 10
	return (strings.Count(segment, "-")+strings.Count(segment, "_"))*longWord >= len(segment)
}
