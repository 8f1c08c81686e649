package effects

import (
	"net/netip"
	"path"
	"strings"
	"unicode"
)

func cutScheme(address string) (scheme, rest string) {
	scheme, rest, ok := strings.Cut(address, "://")
	if !ok || strings.ContainsFunc(scheme, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' }) {
		return "", address
	}
	return strings.ToLower(scheme), rest
}

// hostOf takes the host from a URL, from host:port or from user@host:path.
func hostOf(address string) string {
	_, host := cutScheme(address)
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	host = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
	if inner, ok := strings.CutPrefix(host, "["); ok {
		host, _, _ = strings.Cut(inner, "]")
	} else if _, err := netip.ParseAddr(host); err != nil {
		host, _, _ = strings.Cut(host, ":")
	}
	return strings.TrimSuffix(host, ".")
}

// IsLoopback reports whether a URL or a host is on this machine by its spelling alone.
func IsLoopback(address string) bool {
	// Clients disagree on where the host ends at a backslash.
	if before, _, _ := strings.Cut(address, "?"); strings.Contains(before, `\`) {
		return false
	}
	host := hostOf(address)
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.IsUnspecified()
	}
	shortForm := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
	return shortForm || host == "localhost" || strings.HasSuffix(host, ".localhost") && !strings.ContainsAny(host, " ={,")
}

// isLocal is IsLoopback, or a URL that needs no connection.
func isLocal(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	return in(scheme, "file data about") && scheme != address || IsLoopback(address)
}

// isRemoteURL reports whether the whole of word is the address of something on another machine.
func isRemoteURL(word string) bool {
	scheme, rest := cutScheme(word)
	return in(scheme, rule("network-schemes")) && rest != "" && !strings.ContainsAny(word, " \n") && !IsLoopback(word)
}

// isRemoteHost also takes a bare name such as example.com/a, and tells it from
// a file by its ending.
func isRemoteHost(word string) bool {
	if scheme, _ := cutScheme(word); scheme != "" {
		return !isLocal(word)
	}
	host := hostOf(word)
	if ip, err := netip.ParseAddr(host); err == nil {
		return !IsLoopback(ip.String())
	}
	ending := strings.TrimPrefix(path.Ext(host), ".")
	notName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' }
	head, _, _ := strings.Cut(word, "@")
	return len(ending) >= 2 && unicode.IsLetter(rune(ending[0])) && !in(ending, rule("file-endings")) && host[0] != '.' && host[0] != '-' &&
		!strings.ContainsFunc(host, notName) && (head == word || !strings.ContainsAny(head, "= ")) && !IsLoopback(host)
}

// isRemotePath reports whether word is host:path or a URL, as git, scp and rsync read them.
func isRemotePath(word string) bool {
	host, _, ok := strings.Cut(word, ":")
	return ok && len(host) > 1 && !strings.Contains(host, "/") && !isLocal(word) // one letter is a Windows drive
}
