package naming

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEntity(t *testing.T) {
	for name, want := range map[string]string{
		"order_items": "OrderItem", "allPosts": "Post", "usersById": "User", "people": "Person", "repos": "Repository", "statuses": "Status",
		"address": "Address", "HTMLChecks": "HtmlCheck", "media": "Media", "商品一覧": "商品", "caches": "Cache", "bus": "Bus", "-": "",
	} {
		if got := Entity(name); got != want {
			t.Errorf("Entity(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestNamesAreNoIDs(t *testing.T) {
	for name := range strings.FieldsSeq(`v2 oauth2 i18n 2fa s3 html5 utf-8 sha256 x509 address_line_1 getUserById base64Encoder top-10-boats
		listOauth2Clients sales2024 ipv4Address is_3d_enabled created_at h1 MessageID PreserveMessageIDs X-Amz-Cf-Id utm_source`) {
		if IsID(name) {
			t.Errorf("%s is taken for an id", name)
		}
	}
}

func TestNearlyAllRandomIDsAreKnownByTheirForm(t *testing.T) {
	const lower, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range []struct {
		name, letters string
		length        int
	}{
		{"nanoid", lower + strings.ToUpper(lower) + digits + "_-", 21},
		{"base62", lower + strings.ToUpper(lower) + digits, 22},
		{"ULID", "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 26},
		{"cuid2", lower + digits, 24},
	} {
		missed := 0
		for range 1000 {
			id := make([]byte, kind.length)
			for i := range id {
				id[i] = kind.letters[random.IntN(len(kind.letters))]
			}
			if !IsID(string(id)) {
				missed++
			}
		}
		if missed > 20 {
			t.Errorf("%s: %d of 1000 are taken for names", kind.name, missed)
		}
	}
}
