package proof

import (
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	assignment = regexp.MustCompile(`([\w-]+)(["']?\s*[:=]\s*["'])[^"'\n]+`)
	// A tag may be cut off at the end of an excerpt.
	fieldTag     = regexp.MustCompile(`(?i)<(input|meta)\b[^>]*`)
	fieldName    = regexp.MustCompile(`(?i)\bname=["']?([^"'\s>]+)`)
	fieldValue   = regexp.MustCompile(`(?i)\b(value|content)=("[^"]*"?|'[^']*'?|[^\s>]+)`)
	unseenByUser = regexp.MustCompile(`(?i)\btype=["']?(hidden|password)`)
)

// mask is blueprint.Mask for source code, where a secret of any shape is known by the name beside it.
func mask(code string) string {
	code = fieldTag.ReplaceAllStringFunc(code, func(tag string) string {
		name := fieldName.FindStringSubmatch(tag)
		if isNamedSecret := name != nil && weburl.IsSecretName(name[1]); !isNamedSecret && !unseenByUser.MatchString(tag) {
			return tag
		}
		return fieldValue.ReplaceAllString(tag, `$1="`+weburl.Hidden+`"`)
	})
	code = assignment.ReplaceAllStringFunc(code, func(pair string) string {
		if parts := assignment.FindStringSubmatch(pair); weburl.IsSecretName(parts[1]) {
			return parts[1] + parts[2] + weburl.Hidden
		}
		return pair
	})
	return blueprint.Mask(code)
}
