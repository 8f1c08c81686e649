package weburl

import "strings"

// Candidate is one picture of a srcset attribute. Its Size is such as "2x" or "640w", or "".
type Candidate struct{ URL, Size string }

// ParseSrcset splits a srcset attribute. An address may itself hold commas.
func ParseSrcset(srcset string) (candidates []Candidate) {
	for {
		srcset = strings.TrimLeft(srcset, ", \t\r\n")
		if srcset == "" {
			return candidates
		}
		end := strings.IndexAny(srcset+" ", " \t\r\n")
		address, size := srcset[:end], ""
		if srcset = srcset[end:]; !strings.HasSuffix(address, ",") {
			size, srcset, _ = strings.Cut(srcset, ",")
		}
		candidates = append(candidates, Candidate{strings.TrimRight(address, ","), strings.TrimSpace(size)})
	}
}
