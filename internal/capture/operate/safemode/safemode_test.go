package safemode

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// sorts checks that judge objects to each of risky and to none of harmless, both separated by " | ".
func sorts(t *testing.T, judge func(string) string, risky, harmless string) {
	t.Helper()
	for text := range strings.SplitSeq(risky, " | ") {
		if judge(text) == "" {
			t.Errorf("%q passes", text)
		}
	}
	for text := range strings.SplitSeq(harmless, " | ") {
		if reason := judge(text); reason != "" {
			t.Errorf("%q is stopped: %s", text, reason)
		}
	}
}

func TestLabels(t *testing.T) {
	sorts(t, func(name string) string { return Button(&operate.Control{Name: name}) },
		"Delete | DESTROY all | Reset | Remove item | Pay now | Make payment | Purchase | Invite member | Export CSV | 削除する | 削　除 | お支払いへ | Ｄｅｌｅｔｅ | ﾛｸﾞｱｳﾄ | Sign out | 退会 | Cancel subscription | Clear completed",
		"Save | Display | Preset | Payload | Cancel | 保存 | 登録する | Banner")
	sorts(t, func(name string) string { return Link(&operate.Control{Name: name}) },
		"Delete | Log out | Logout (sato) | Remove member | この記事を削除 | Export | 支払う",
		"How to delete a branch in Git | Purchase orders | Payments | 削除済み一覧 | 支払い方法 | Users")
}

func TestRequests(t *testing.T) {
	sorts(t, func(request string) string {
		parts := strings.SplitN(request+" ", " ", 3)
		u, _ := url.Parse(parts[1])
		return Request(parts[0], u, http.Header{}, []byte(parts[2]), true)
	},
		`GET /logout | GET /users/sign_out | GET /item_delete.php?id=1 | GET /deleteUser/3 | GET /index.php?mode=del&id=1 | GET /todos/3/toggle | GET /toggle/3 | GET /#/items/1/remove | `+
			`DELETE /items/1 | POST /items/1 _method=DELETE | POST /admin action=delete_selected | POST /rpc {"method":"user.remove"} | POST /graphql {"query":"mutation X {\n gone: deleteItem(id: 1) }"} | `+
			`PATCH /api/me {} | POST /api/me {"name":"x"} | POST /account/password a=b | POST /graphql {"query":"mutation { updateProfile }"}`,
		`GET /blog/how-to-delete-a-branch | GET /reference/delete.html | GET /archive/2024 | GET /deliveries/1 | GET /models | POST /items name=delete | POST /accounts name=a | POST /api/me`)
}

func TestReadsByPOST(t *testing.T) {
	sorts(t, func(request string) string {
		path, body, _ := strings.Cut(request, " ")
		if IsWrite(http.MethodPost, &url.URL{Path: path}, []byte(body)) {
			return "a write"
		}
		return ""
	},
		`/track | /messages/1/read | /shopping-list | /graphql {"query":"mutation { add }"} | /rpc {"method":"items.add"}`,
		`/graphql {"operationName":"Items","query":"query Items { items }"} | /api/getItems | /items/search | /auth/refresh | /rpc {"method":"listItems"}`)
}

func TestForms(t *testing.T) {
	// A form is its page's pattern, its button, and fields as type:name:value. A leading + says that an Add button opened it.
	sorts(t, func(form string) string {
		parts := strings.Fields(form)
		pattern, opened := strings.CutPrefix(parts[0], "+")
		f := &operate.Form{Method: http.MethodPost, Buttons: []operate.Control{{Name: parts[1], Type: "submit", Selector: "button"}}}
		for _, field := range parts[2:] {
			p := strings.Split(field+"::", ":")
			f.Fields = append(f.Fields, operate.Control{Type: p[0], Attributes: map[string]string{"name": p[1]}, Value: p[2], Hidden: p[0] == "hidden"})
		}
		role := route.Locate(pattern).Role
		return Form(f, Setting{
			Creates: role == route.Create, Shows: role == route.View, Edits: role == route.Edit, Dynamic: route.IsDynamic(pattern),
			Screen: &operate.Screen{URL: "http://app.test" + pattern}, Pattern: pattern, LoggedIn: true, Username: "sato", Opened: opened,
		})
	},
		"/items/[id]/edit Save text:title:Old | /items/[id]/edit Save text:note | /items/input?id=[id] 登録 text:title:古い | +/items Save text:title:Old | /items/[id] Approve | /items/new English | "+
			"/items Apply checkbox:ids | /settings Save text:site | /settings 登録 checkbox:public | /profile Save text:bio | /user Save text:nickname | /x Save email:mail | "+
			"/x Save text:login:sato text:bio | +/x Save password:new password:again | /x/new Save text:a password:current_password | /signup Go text:name password:pw | /x Login text:name password:pw | "+
			"/ann/repo/settings Add text:address | /admin/hooks/new Add text:target | /repo/migrate Create text:address | /issues/[id] Add picker:label | +/issues/[id] Add number:hours",
		"/items/new Save text:title | /items/new Save text:title:Untitled | /users/new Save email:mail password:pw | /items Add text:title | /items 登録 text:title | +/items Save text:title | "+
			"/posts/[id] Send textarea:comment | /contact Send email:from textarea:body | /items Search text:word:x | /mypage/posts/new 保存 text:title | /users 登録 text:name email:mail | /admin/settings/tags/new Save text:name")
}
