package lexicon

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

func TestChangesState(t *testing.T) {
	for ref, want := range map[string]bool{
		"/logout": true, "/users/sign_out": true, "/items/3/delete/": true, "/cart/add?id=1": true, "/?add-to-cart=3": true,
		"/index.php?action=logout": true, "/#/logout": true, "/mypage/退会": true,
		"/blog/how-to-delete-a-branch": false, "/sql/delete.html": false, "/cart": false, "/search?q=delete": false,
	} {
		u, err := weburl.Absolute("https://a.example" + ref)
		if err != nil || ChangesState(u) != want {
			t.Errorf("%s: want %v (%v)", ref, want, err)
		}
	}
}
