package ident

import (
	"slices"
	"strings"
)

// Datum is the kind of someone's data that a path segment holds.
type Datum string

// The kinds of data.
const (
	Public  Datum = ""
	Token   Datum = "token" // /reset/k3J9x0Qp2m: it lets its holder in
	Address Datum = "email" // /users/ann@example.com
	Person  Datum = "name"  // /customers/Ann Lee
)

var (
	// A one-time link names its purpose and then gives its token.
	oneTimeStep = lazily(`(?i)(^|[-_])(reset|verify|verification|confirm|confirmation|activate|activation|invite|invites|invitations?|magic|` +
		`tokens?|unsubscribe|recover|recovery|password|unlock|auth|login|signin|session|secret|webhooks?)($|[-_])|^(reset|forgot)password$`)
	oneTimeVerb = lazily(`(?i)(^|[-_])(reset|verify|activate|invite|magic|unsubscribe)($|[-_])`)
	// Sites also keep their common files under /share, so only a long id counts there.
	sharingStep = lazily(`(?i)^(share[ds]?|sharing|join|share[-_]?links?)$`)
	// A JSON web token, or a Telegram bot's.
	knownToken = lazily(`^(eyJ[\w-]{6,}\.|bot\d{5,}:)`)
	fileLike   = lazily(`\.[a-z][a-z0-9]{1,4}$`)
	people     = lazily(`(?i)^(u|people|staff|(user|member|customer|client|patient|employee|student|teacher|contact|author|account|profile|` +
		`person|guest|tenant|candidate|applicant|lead|owner|doctor|player|friend|subscriber|recipient)s?)$`)
)

// Redacted stands in a snapshot for a secret that was taken out of it.
const Redacted = "REDACTED"

const longToken = 16

// Private says whether a path segment is someone's data. before holds the segments that precede it.
// It goes by form alone: /patients/ann-lee is Public, since /patients/waiting-list has the same form.
func Private(before []string, segment string) Datum {
	const reach = 4 // /accounts/reset/MQ/TOKEN
	before = before[max(0, len(before)-reach):]
	previous := strings.Join(before[max(0, len(before)-1):], "")
	switch {
	case KindOf(segment) == Email:
		return Address
	case segment == Redacted || knownToken().MatchString(segment):
		return Token
	case fileLike().MatchString(segment):
		return Public
	case strings.ContainsAny(segment, " \u3000") && NamesPeople(previous):
		return Person
	case !unspaced().MatchString(strings.ReplaceAll(segment, "+", "-")):
		return Public
	case isBareToken(segment), followsItsVerb(previous, segment),
		MayBeToken(segment) && slices.ContainsFunc(before, namesOneTimeStep),
		len(segment) >= longToken && sharingStep().MatchString(previous) && IsID(segment):
		return Token
	}
	return Public
}

// NamesPeople reports whether a path segment is such as users or patient, so that the next may be a person.
func NamesPeople(segment string) bool { return people().MatchString(segment) }

// followsItsVerb takes more for a token where a page is unlikely, as right after /reset: words with a figure, or one very long word.
func followsItsVerb(previous, segment string) bool {
	const shortest = 8
	hasFigure := len(segment) >= shortest && strings.ContainsAny(segment, digits)
	longWord := len(segment) >= longToken && !strings.ContainsAny(segment, "-_")
	return (hasFigure || longWord) && oneTimeVerb().MatchString(previous) && namesOneTimeStep(previous)
}

// namesOneTimeStep tells /password-reset from a host, and from an article on how to reset a password.
func namesOneTimeStep(segment string) bool {
	const mostWords = 3
	return strings.Count(segment, "-") < mostWords && !strings.Contains(segment, ".") && oneTimeStep().MatchString(segment)
}

// isBareToken needs both letter cases: commits, content hashes and record ids are written in one.
func isBareToken(segment string) bool {
	const shortest, longWord = 32, 10
	if len(segment) < shortest {
		return false
	}
	bothCases := segment != strings.ToLower(segment) && segment != strings.ToUpper(segment)
	hyphenated := (strings.Count(segment, "-")+strings.Count(segment, "_"))*longWord >= len(segment)
	return bothCases && !hyphenated && strings.ContainsAny(segment, digits) && MayBeToken(segment)
}
