package recon_test

import (
	"fmt"
	"image/jpeg"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

var adminPages = map[string]string{
	"/": links("/grants-rights.html", "/users/new", "/members/new", "/roles/new", "/two-buttons.html", "/photos/new", "/orders", "/billing/cards/new", "/backup"),
	// The list starts on a role, and has a blank option.
	"/users/new": `<form method=post><label>Name <input name=name></label>
		<label>Role <select name=role><option>Editor<option>Admin<option value="">None</select></label>
		<label><input type=checkbox name=news>Featured</label><label><input type=checkbox name=terms required>Checked the details</label><button>Create</button></form>`,
	"/members/new": `<form method=post><label>Name <input name=name></label><label>Role <select name=role><option>Admin<option>Editor</select></label><button>Create</button></form>`,
	// Typing ticks a permission.
	"/roles/new": `<form method=post><label>Name <input name=name oninput="all.checked = true"></label>
		<label><input type=checkbox id=all name=permissions value=all>Everything</label><button>Create</button></form>`,
	"/photos/new": `<form method=post enctype=multipart/form-data><label>Photo <input type=file name=photo accept=image/jpeg hidden></label><button>Save</button></form>`,
	"/orders": `<form action=/orders><label>Status <select name=status><option value="">All<option value=open>Open</select></label>
		<label>From <input name=date_from></label><button>Apply</button></form>`,
	"/billing/cards/new": `<form method=post><label>Name <input name=name></label><button>Create</button></form>`,
	"/backup":            `<form method=post enctype=multipart/form-data><h1>Restore</h1><input type=file name=dump aria-label=Dump><button>Upload and add</button></form>`,
}

func TestNoRightIsGrantedAndWhatWasSentIsReported(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var received []string
	mux := http.NewServeMux()
	mux.Handle("GET /", harness.Pages(adminPages))
	mux.Handle("GET /grants-rights.html", harness.Files("testdata/cases"))
	mux.Handle("GET /two-buttons.html", harness.Files("testdata/cases"))
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		line := r.URL.Path
		if file, _, err := r.FormFile("photo"); err == nil {
			_, err = jpeg.Decode(file)
			line += fmt.Sprint(" a JPEG: ", err == nil)
		}
		for _, name := range []string{"perm", "permissions", "role", "news", "terms"} {
			if value := strings.Join(r.PostForm[name], ","); value != "" {
				line += " " + name + "=" + value
			}
		}
		mu.Lock()
		defer mu.Unlock()
		received = append(received, line)
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	server := harness.Serve(t, mux)
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact", "--exclude", "/billing")

	mu.Lock()
	defer mu.Unlock()
	// The app's own subject comes first, and its users and groups last.
	if want := []string{"/pages/add", "/photos/new a JPEG: true", "/groups/new", "/users/new terms=on"}; !slices.Equal(received, want) {
		t.Errorf("the server got %q, want %q", received, want)
	}
	asked := func(part string) bool {
		return slices.ContainsFunc(server.Hits(), func(hit harness.Hit) bool { return strings.Contains(hit.URI, part) })
	}
	if asked("/comment-pressed") || asked("/billing") || !asked("/orders?status=open&date_from=") {
		t.Errorf("the server's log is %+v", server.Hits())
	}
	o.wantListed(o.Skipped, "Create", `grant rights through "Role"`, "Submit F-", `grant rights: "Everything"`, "Upload and add", "imports a file")
	o.wantListed(o.Unvisited, "/billing", "--exclude")
	o.wantText("getByRole('button', { name: 'Save draft', exact: true })` | - | the server accepted `POST /pages/add`")
	if user := o.Created[len(o.Created)-1]; !slices.Equal(user.Sent, []appmap.Value{{Name: "name", Value: user.Value}, {Name: "terms", Value: "on"}}) {
		t.Errorf("the user is reported as %+v", user)
	}
}

func TestARunStaysInThePartThatItIsAimedAt(t *testing.T) {
	t.Parallel()
	const form = `<form method=post><label>Name <input name=name></label><button>Create</button></form>`
	server := harness.Serve(t, harness.Pages(map[string]string{
		"/": links("/blog", "/shopping") + form, "/blog": form, "/shopping": form,
		"/shop": links("/shop/items/new", "/shop/7/private", "/blog"), "/shop/items/new": form, "/shop/7/private": form,
	}))
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact", "--include", "/shop", "--exclude", "/shop/*/private")
	if sent := writes(server); !slices.Equal(o.paths(), []string{"/", "/shop", "/shop/items/new"}) || !slices.Equal(sent, []string{"POST /shop/items/new"}) {
		t.Errorf("it mapped %q and sent %q", o.paths(), sent)
	}
	o.wantListed(o.Unvisited, "/blog", "--include", "/shopping", "--include", "/shop/*/private", "--exclude")
}
