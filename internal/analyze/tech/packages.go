package tech

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// packagePaths says where, in a public CDN's paths, a package's name and version stand.
var packagePaths = sync.OnceValue(func() map[string]*regexp.Regexp {
	const (
		npm    = `((?:@[\w.-]+/)?[\w.-]+)(?:@[\^~v]?` + versionSyntax + `|[@/]|$)`
		folder = `([\w.-]+)/r?` + versionSyntax + `/`
	)
	atRoot, inLibs := regexp.MustCompile(`^/`+npm), regexp.MustCompile(`^/ajax/libs/`+folder)
	return map[string]*regexp.Regexp{
		"unpkg": atRoot, "esm.sh": atRoot, "Skypack": atRoot,
		"cdnjs": inLibs, "Google Hosted Libraries": inLibs,
		"jsDelivr":     regexp.MustCompile(`^/npm/` + npm),
		"BootstrapCDN": regexp.MustCompile(`^/` + folder),
	}
})

// cdnPackage reads the package that u asks a public CDN for. It shows a library that was never fetched.
func (c *collector) cdnPackage(cdn string, u *url.URL) {
	if path := packagePaths()[cdn]; path != nil {
		if m := path.FindStringSubmatch(u.Path); m != nil {
			c.add(Signal{Kind: Package, Key: oneLine(strings.ToLower(m[1])), Value: oneLine(m[2])})
		}
	}
}
