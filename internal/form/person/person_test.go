package person

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var cases = []struct {
	name, text string
	want       Person
	note       string
}{
	{"a signature", `━━━━━━━━
株式会社サンプル　営業部 第一課
課長　山田 太郎（やまだ たろう）
〒150-0002 東京都渋谷区渋谷2-21-1
ひかりビル 15F
TEL：03-1234-5678 / FAX：03-1234-5679
携帯 090-1111-2222
E-mail: Taro@example.com
https://example.com/`, Person{
		FamilyName: "山田", GivenName: "太郎", FamilyNameKana: "やまだ", GivenNameKana: "たろう", Company: "株式会社サンプル", Department: "営業部 第一課",
		Position: "課長", Email: "Taro@example.com", Phone: "03-1234-5678", Mobile: "090-1111-2222", Fax: "03-1234-5679", PostalCode: "150-0002",
		Prefecture: "東京都", City: "渋谷区", Address: "渋谷2-21-1", Building: "ひかりビル 15F", URL: "https://example.com/",
	}, "read family_name: 山田"},
	{"no spaces", "田中太郎\nたなかたろう\n大阪府大阪市北区梅田1丁目2番3号第2ビル", Person{
		FamilyName: "田中", GivenName: "太郎", FamilyNameKana: "たなか", GivenNameKana: "たろう",
		Prefecture: "大阪府", City: "大阪市北区", Address: "梅田1丁目2番3号", Building: "第2ビル",
	}, "split after the surname"},
	{"a rare name is not split", "氏名：勅使河原宏\n趣味：釣り", Person{Name: "勅使河原宏"}, "left over: 趣味：釣り"},
	{"an input method's dashes", "郵便番号：１０５ー００１１\n住所\t三重県四日市市諏訪町１−５", Person{
		PostalCode: "105-0011", Prefecture: "三重県", City: "四日市市", Address: "諏訪町１-５",
	}, ""},
	{"values under their labels", "【お名前】\n東 花子\n【電話番号】\n0451234567", Person{FamilyName: "東", GivenName: "花子", Phone: "0451234567"}, ""},
	{"prose", "私は株式会社テストの田中太郎です。メールは taro@example.com です。", Person{
		FamilyName: "田中", GivenName: "太郎", Company: "株式会社テスト", Email: "taro@example.com",
	}, "read company"},
	{"English", "My details\nFIRST NAME: Jane\nlast name: Miller\nAddress: 1 Main St, Springfield, IL 62701", Person{
		FamilyName: "Miller", GivenName: "Jane", Address: "1 Main St", City: "Springfield", Prefecture: "IL", PostalCode: "62701",
	}, "left over: My details"},
	{"no-break spaces", "My\u00a0name\u00a0is\u00a0Jane\u00a0Miller and I work at みなと商事.", Person{
		FamilyName: "Miller", GivenName: "Jane", Company: "みなと商事",
	}, ""},
	{"loose JSON", "me\n" + `{"Family_Name": "田中", "givenName": "太郎", "postal_code": 1050011, "fax": null, "emial": "a@example.com"}`, Person{
		FamilyName: "田中", GivenName: "太郎", PostalCode: "105-0011",
	}, "left over: emial"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		got, notes, err := Parse([]byte(c.text))
		for key, value := range got {
			if value == "" {
				delete(got, key)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", c.name, err, diff)
		}
		if !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, c.note) }) {
			t.Errorf("%s: the notes %q lack %q", c.name, notes, c.note)
		}
	}
}

func TestAsPeopleTypeThem(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/typed.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		text, want, _ := strings.Cut(string(file.Data), "=>\n")
		p, _, err := Parse([]byte(text))
		got := ""
		for _, key := range Keys {
			if p[key] != "" {
				got += string(key) + ": " + p[key] + "\n"
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", file.Name, err, diff)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"phone": 312345678}`:             "leading zero",
		"title\n{\n\"email\": }":           "line 3",
		`[{"email": "a@b.c"}, {"fax": 1}]`: "2 people",
		`{"company": ["a"]}`:               "must be a string",
	} {
		if _, _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, _, _ := Parse([]byte(strings.ToValidUTF8(text, "")))
		for key := range p {
			if !slices.Contains(Keys, key) {
				t.Errorf("unknown key %q", key)
			}
		}
	})
}
