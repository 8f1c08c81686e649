package plan

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

func TestBestTopic(t *testing.T) {
	for _, c := range []struct{ message, options, want string }{
		{"カタログを送ってください", "お見積り,資料請求,その他", "資料請求"},
		{"御社の製品の価格を知りたい", "製品について,料金について,その他", "料金について"},
		{"ロゴのデザインをお願いしたい", "Web制作について,デザイン制作について,その他", "デザイン制作について"},
		{"製品について質問です", "空調製品について,照明製品について,その他", "その他"},
		{"こんにちは", "採用,お問い合わせ,取材", "お問い合わせ"},
		{"こんにちは", "採用,取材", ""},
		{"My order is broken", "Careers,Technical support,General inquiry", "Technical support"},
	} {
		if got := bestTopic(strings.Split(c.options, ","), "", c.message); got != c.want {
			t.Errorf("%s among %s: got %q, want %q", c.message, c.options, got, c.want)
		}
	}
}

func TestAPrefectureFollowsFromALargeCity(t *testing.T) {
	for address, want := range map[string]string{"横浜市西区北幸1-1": "神奈川県", "〒105-0011 港区芝公園4-2-8": "東京都", "〒530-0001 北区梅田1-1": "", "府中市宮西町2-24": ""} {
		who, _, _ := person.Parse([]byte("住所：" + address))
		p, err := page.Parse([]byte(`<form>都道府県<input name="a"><br>住所<input name="b">`))
		if err == nil {
			_, err = Make(p.Elements, Inquiry{Person: who, Width: Auto})
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := actionOf(p.Elements[0]); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestPhoneParts(t *testing.T) {
	for _, want := range []string{"03-1234-5678", "045-123-4567", "090-1234-5678", "0120-123-456", "0267-42-1111", "0800-123-4567", "503-555-0142"} {
		if got := strings.Join(phoneParts(vocab.Digits(want)), "-"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Whatever the order, the layout and the names of its rows, a form's labels decide.
func TestLabelsDecide(t *testing.T) {
	who := person.Person{
		person.FamilyName: "田中", person.GivenName: "太郎", person.Company: "みなと商事", person.Email: "a@example.com",
		person.Phone: "03-1234-5678", person.PostalCode: "105-0011", person.City: "港区", person.Address: "芝",
	}
	rows := [][2]string{{"お名前", "田中太郎"}, {"貴社名", "みなと商事"}, {"メール", "a@example.com"}, {"電話番号", "03-1234-5678"}, {"郵便番号", "105-0011"}, {"ご住所", "港区芝"}, {"年齢", ""}, {"FAX", ""}}
	layouts := []string{"<table><tr><th>L<td>I</table>", "<dl><dt>L<dd>I</dl>", "<label>L I</label>", "<div><p>L</p><div>I</div></div>", "L<br>I<br>"}
	rapid.Check(t, func(t *rapid.T) {
		order, layout := rapid.Permutation(rows).Draw(t, "rows"), rapid.SampledFrom(layouts).Draw(t, "layout")
		source := "<form>"
		for _, row := range order {
			name := rapid.SampledFrom([]string{"", "f1", "name", "tel", "email"}).Draw(t, "name")
			source += strings.NewReplacer("L", row[0], "I", `<input name="`+name+`">`).Replace(layout)
		}
		p, err := page.Parse([]byte(source))
		if err == nil {
			_, err = Make(p.Elements, Inquiry{Person: who, Width: Auto})
		}
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Clone(order)
		for i, e := range p.Elements {
			if got[i][1] = ""; e.Action != nil {
				got[i][1] = *e.Action.Fill
			}
		}
		if !slices.Equal(got, order) {
			t.Fatalf("got %q from %s", got, source)
		}
	})
}
