package weburl

import (
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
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
	// A segment with an at sign or a space, after the one before it.
	personalSegment = lazily(`(?:/\w+)?/[^/\s?#&="'<>]+(?:@|%40|%20|%E3%80%80)[^/\s?#&="'<>]+`)
	userInfo        = lazily(`(://)[^\s/?#@:"'<>]*:[^\s/?#"'<>]+@`)
)

// Names are compared in lower case, without their punctuation.
var (
	secretName = lazily(`passw(or)?d|passphrase|passcode|secret($|[^a])|csrf|xsrf|credential|token($|id|key|value|hash)|` +
		`(api|access|auth|private|license|subscription|session|sess|app|reset|activation)key|sess(ion)?id|` +
		`(nonce|signature|jwt|pwd|authcode|accesscode|samlresponse)$|^(pass|pw|userpass|auth|authorization|bearer|otp|totp|pin|sig|hmac)$`)
	// These also name ordinary things: ?key=price, ?session=morning, ?code=JP.
	doubtfulName = lazily(`^(key|sid|session|sess|ticket|invite|code|state|hash)$`)
)

// HideSecrets replaces the passwords, keys, session ids and one-time tokens of
// every URL in text, and the e-mail addresses and people's names in its path. It knows them
// by their parameter's name, by the path before them or by their shape. Hiding twice changes nothing more.
func HideSecrets(text string) string {
	if strings.ContainsAny(text, "=%") {
		text = replaceParameters(text, hide)
	}
	if strings.Contains(text, "@") {
		text = userInfo().ReplaceAllString(text, "${1}")
	}
	if strings.ContainsAny(text, "@%") {
		text = personalSegment().ReplaceAllStringFunc(text, hidePerson)
	}
	return replaceTokens(text, hide)
}

func hide(string) string { return Hidden }

// Secrets returns the values that HideSecrets would replace with Hidden, as address spells them.
func Secrets(address string) (values []string) {
	collect := func(value string) string {
		values = append(values, value)
		return Hidden
	}
	replaceTokens(replaceParameters(address, collect), collect)
	return values
}

// IsSecretName reports whether a name, of a parameter or anything else, says that its value is a secret.
func IsSecretName(name string) bool { return secretName().MatchString(bareName(name)) }

func replaceParameters(text string, replace func(secret string) string) string {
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
			b.WriteString(text[done:at[1]] + replace(value))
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
	const shortestCode = 16 // a product's code is as opaque as a short token
	mayBeCode := name == "code" || name == "state" || name == "hash"
	return ident.MayBeToken(value) && (!mayBeCode || len(value) >= shortestCode)
}

// replaceTokens replaces the path segments in text that are tokens.
func replaceTokens(text string, replace func(secret string) string) string {
	if !strings.ContainsAny(text, "/%") {
		return text
	}
	return pathRun().ReplaceAllStringFunc(text, func(path string) string {
		var b strings.Builder
		var before []string
		for _, m := range pathSegment().FindAllStringSubmatch(path, -1) {
			shown, segment := m[2], strings.TrimRight(m[2], ".:")
			if ident.Private(before, unescaped(segment)) == ident.Token {
				shown = replace(segment) + shown[len(segment):]
			}
			before = append(before, shown)
			b.WriteString(m[1] + shown)
		}
		return b.String()
	})
}

// hidePerson takes a match of personalSegment.
func hidePerson(match string) string {
	start := strings.LastIndexByte(match, '/') + 1
	segment := strings.TrimRight(match[start:], ").,;:")
	datum := ident.Private([]string{strings.Trim(match[:start], "/")}, unescaped(segment))
	if datum != ident.Address && datum != ident.Person {
		return match
	}
	return match[:start] + "[" + string(datum) + "]" + match[start+len(segment):]
}

func unescaped(segment string) string {
	if plain, err := url.PathUnescape(segment); err == nil {
		return plain
	}
	return segment
}
