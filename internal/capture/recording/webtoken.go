package recording

import (
	"encoding/base64"
	"regexp"
	"strconv"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
)

// webToken is a JWT: its header, its claims and its signature.
var webToken = regexp.MustCompile(`^(eyJ[\w-]+)\.(eyJ[\w-]+)\.[\w-]*$`)

// standInLife is longer than any replay takes. It is also short enough for setTimeout, with which apps await the expiry.
const standInLife = 7 * 24 * time.Hour

// standInFor returns a JWT with the claims of token, which a page can decode and finds unexpired at now.
// It has no signature, so no server would accept it. A token that is no JWT is returned as it is.
func standInFor(token string, now time.Time) string {
	parts := webToken.FindStringSubmatch(token)
	if parts == nil {
		return token
	}
	var claims map[string]jsonfile.Raw
	payload, err := base64.RawURLEncoding.DecodeString(parts[2])
	if err != nil || jsonfile.Decode(payload, "", &claims) != nil {
		return token
	}
	if claims["exp"] != nil {
		claims["exp"] = strconv.AppendInt(nil, now.Add(standInLife).Unix(), 10)
	}
	payload, _ = jsonfile.Compact(claims) // they were decoded from JSON
	return parts[1] + "." + base64.RawURLEncoding.EncodeToString(payload) + "." + secret.Mask
}
