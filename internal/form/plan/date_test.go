package plan

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/form/person"
)

func TestABirthdayFitsItsBoxes(t *testing.T) {
	inquiry := Inquiry{Person: person.Person{person.Birthday: "１９９０年4月1日"}, Message: "hello", Width: Keep}
	for fields, want := range map[string]string{
		`<th>生年月日<td>西暦<input name=a>年<input name=b>月<input name=c>日`:                                             "1990|4|1",
		`<th>Date of birth<td><input placeholder=DD><input placeholder=MM><input placeholder=YYYY>`:               "01|04|1990",
		`<th>Birthday<td><select name=month><option>March<option>April</select><input name=day><input name=year>`: "April|1|1990",
		`<th>生年月日<td><select name=y><option>1990年（平成2年）</select>年<select><option>月<option>04</select>月<input>日`:   "1990年（平成2年）|04|1",
		`<th>生年月日<td><input type=date>`:                             "1990-04-01",
		`<th>ご希望日<td><input name=a>年<input name=b>月<input name=c>日`: "||",
		`<th>お子様の生年月日<td><input type=date>`:                         "",
	} {
		if got := planned(t, "<form><table><tr>"+fields+"<tr><th>Message<td><textarea></textarea></table>", inquiry); got != want+"|hello" {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}
