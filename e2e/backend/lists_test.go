package backend_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// In this app a row opens a panel and asks for its record, which the recording lacks. A ticked row brings a bar.
const libraryPage = `<!doctype html><title>Library</title><style>tbody tr { cursor: pointer }</style>
<h1>Books</h1><table><thead><tr><th></th><th>Title</th><th>Author</th></tr></thead><tbody></tbody></table>
<p id=total></p><div id=notes></div>
<script type=module>
const get = (path) => fetch("/api/" + path).then((answer) => answer.json());
const note = (words) => notes.insertAdjacentHTML("beforeend", "<p>" + words + "</p>");
const [books, authors] = await Promise.all([get("books"), get("authors")]);
total.textContent = "Total found: " + books.total;
for (const book of books.items) {
	const row = document.querySelector("tbody").insertRow();
	row.innerHTML = "<td><input type=checkbox id=b" + book.id + "><label for=b" + book.id + ">Pick</label><td>" + book.title + "<td>" + authors.items.find((a) => a.id === book.author_id).name;
	row.onchange = () => note("One is selected");
	row.onclick = ({ target }) => {
		if (target.matches("input, label")) return;
		document.body.insertAdjacentHTML("beforeend", "<aside>Loading this book</aside>");
		get("books/" + book.id).catch(() => note("Unable to load"));
	};
}
</script>`

const libraryCalls = `
GET /api/books {"total":3,"items":[{"id":1,"title":"Tides","author_id":2},{"id":2,"title":"Knots","author_id":1},{"id":3,"title":"Charts","author_id":2}]}
GET /api/authors {"total":2,"items":[{"id":1,"name":"First writer"},{"id":2,"name":"Second writer"}]}
POST /api/books {"title":"","author_id":1} => 201 {"id":4,"title":"Winds","author_id":1}
POST /api/login {"email":"","password":""} => {"token":"zq"}
`

// holding lists the files under dir that have the words.
func holding(t *testing.T, dir, words string) (names []string) {
	files := os.DirFS(dir)
	check(t, fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if strings.Contains(string(data), words) {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestAListFollowsItsRecordsAndKeepsNoTraceOfOurPresses(t *testing.T) {
	t.Parallel()
	a := scaffold(t, blueprintOf(t, libraryPage, libraryCalls), "--content", "original")
	if names := holding(t, a.blueprint+"/screens", "Unable to load"); names != nil {
		t.Errorf("%v hold an error that only a sealed tab gives", names)
	}
	for _, words := range []string{"Unable to load", "One is selected", "Loading this book"} {
		if names := holding(t, a.dir+"/src", words); names != nil {
			t.Errorf("%v hold %q", names, words)
		}
	}
	for _, code := range []string{"<RecordLink", "<RecordTotal list={listBooks}", "get={getAuthor}"} {
		if holding(t, a.dir+"/src", code) == nil {
			t.Errorf("no file holds %s", code)
		}
	}
	harness.RunIn(t, a.dir, "node_modules/.bin/tsc")
}
