package weburl

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
)

// Placeholder is "[uuid]" or "[id]" for a path segment that is one, else "".
func Placeholder(segment string) string {
	switch {
	case !ident.IsID(segment):
		return ""
	case ident.KindOf(segment) == ident.UUID:
		return "[uuid]"
	}
	return "[id]"
}

// Pattern is the path, and hash route if any, with ids replaced by placeholders.
func Pattern(u *url.URL) string {
	route := u.Path
	if IsHashRoute(u) {
		fragment, _, _ := strings.Cut(u.Fragment, "?")
		route += "#" + fragment
	}
	segments := strings.Split(route, "/")
	for i, segment := range segments {
		ext := path.Ext(segment)
		stem := strings.TrimSuffix(segment, ext)
		isBuiltFile := ident.KindOf(stem) == ident.Random && (ext == ".js" || isFileType(ext)) // index-Bx7aK2pQ.js still says what it is
		if datum := ident.Private(segments[:i], segment); datum == ident.Address || datum == ident.Person {
			segments[i] = "[id]"
		} else if placeholder := Placeholder(stem); placeholder != "" && !isBuiltFile {
			segments[i] = placeholder + ext
		}
	}
	return strings.Join(segments, "/")
}

// lazily spares the guard, which starts for each of an agent's commands, the compiling.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var loginLocation = lazily(`(?i)(^|[/#])((wp|user|member|mypage)[-_])?(log[-_]?(in|on)|sign[-_]?(in|on)|sso|sessions?/new|oauth2?/authorize)(\.\w+)?([/#?]|$)`)

// IsLogin reports whether u is where a site sends visitors to sign in.
func IsLogin(u *url.URL) bool { return loginLocation().MatchString(u.Path + "#" + u.Fragment) }

var signUpLocation = lazily(`(?i)regist|sign[-_]?up|join|password`)

// IsSignUp reports whether u is where visitors make an account or set a password.
func IsSignUp(u *url.URL) bool { return signUpLocation().MatchString(u.Path + "#" + u.Fragment) }

var fileTypes = strings.Fields(`7z aac ai apk atom avi avif bin bmp bz2 css csv deb dmg doc docx eot epub exe flac gif gz ico ics iso jar
	jpeg jpg json lzh m4a m4v map mjs mov mp3 mp4 mpg msi odp ods odt ogg otf pdf pkg png ppt pptx ps psd py rar rdf rpm rss rst rtf
	svg swf tar tgz tif tiff tsv ttf txt vcf wasm wav webm webmanifest webp whl wmv woff woff2 xls xlsm xlsx xml xz zip`)

// IsFile reports whether the path ends as a download or an asset does.
func IsFile(u *url.URL) bool { return isFileType(path.Ext(u.Path)) }

func isFileType(ext string) bool {
	return slices.Contains(fileTypes, strings.TrimPrefix(strings.ToLower(ext), "."))
}
