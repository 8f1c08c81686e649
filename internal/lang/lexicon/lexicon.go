// Package lexicon holds the words that several tools look for in a site's text.
// Each constant is a part of a regular expression, to be matched in any letter case.
package lexicon

const (
	// LogOut ends a session, in a label, an address or an identifier.
	LogOut = `(?:log|sign)[ _-]?(?:out|off)`
	// LogOutJa is the same in Japanese, which has no word boundaries to match.
	LogOutJa = `ログアウト|サインアウト|ログオフ`
	// Token is in the name of a field, header or meta tag that holds a token against forged requests.
	Token = `csrf|xsrf|token|nonce`
)
