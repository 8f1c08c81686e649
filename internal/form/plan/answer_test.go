package plan

import (
	"errors"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/form/answers"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/person"
)

const questions = `<form><p>お名前<input name=n>
<p><label>お問い合わせ種別<select name=kind><option>--<option>見積<option>その他</select></label>
<p><label>従業員数【必須】<select name=size><option>--<option>1〜10名<option>110名<option>1,000名以上</select></label>
<p><label>希望時間（例 10:00）*<input name=at></label>
<p><label>人数 必須<input name=a></label><p><label>人数 必須<input name=b></label>
<p><label><input type=checkbox name=adult required>18歳以上です</label>`

func planWith(t *testing.T, text string) (*Plan, error) {
	t.Helper()
	p, err := page.Parse([]byte(questions))
	inquiry := inquiryFor(t, "")
	if err == nil {
		inquiry.Answers, _, err = answers.Parse([]byte(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	return Make(p.Elements, inquiry)
}

func TestAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"": "田中太郎|見積|||||",
		"回答\r\n従業員数：1~10名\r\n\r\n- 希望時間（例 10:00）: 14:30\r\n人数 (2)\t3\t\r\n18歳以上です = はい": "田中太郎|見積|1〜10名|14:30||3|click",
		`{"size": "1000名以上", "人数": 2, "18歳以上です": false, "お問い合わせ種別": "その他"}`:             "田中太郎|その他|1,000名以上||2||",
		"従業員: 110名\n名前: 鈴木\n人数:": "田中太郎|見積|110名||||",
	} {
		made, err := planWith(t, text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, e := range made.Members {
			got = append(got, actionOf(e))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThePrintedLinesAnswerTheirQuestions(t *testing.T) {
	made, _ := planWith(t, "")
	blank := strings.Join(made.AnswersNeeded, "\n") + "\n"
	if again, _ := planWith(t, blank); len(again.Answered) > 0 {
		t.Errorf("lines that are not filled in answer %v", again.Answered)
	}
	for _, value := range []string{"110名", "9:00", "1", "2", "yes"} {
		blank = strings.Replace(blank, ": \n", ": "+value+"\n", 1)
	}
	if made, err := planWith(t, blank); err != nil || len(made.Answered) != 5 || len(made.AnswersNeeded) > 0 {
		t.Errorf("%s leaves %+v, %v", blank, made, err)
	}
}

func TestAWrongAnswerIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"従業員数: 50名":               "it offers 1〜10名 | 110名",
		"18歳以上です: たぶん":            "yes or no",
		"従業員数: 110名\nsize: 1〜10名": "two answers",
	} {
		_, err := planWith(t, text)
		if _, wrong := errors.AsType[AnswerError](err); !wrong || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheWayToReplyFollowsFromThePerson(t *testing.T) {
	const source = `<form><p>内容<textarea></textarea><p><label>ご連絡方法<select required><option>--<option>郵送<option>お電話<option>Eメール</select></label>`
	for key, want := range map[person.Key]string{person.Email: "|Eメール", person.Mobile: "|お電話", person.Company: "|"} {
		if got := planned(t, source, Inquiry{Person: person.Person{key: "x"}}); got != want {
			t.Errorf("with %s: got %q, want %q", key, got, want)
		}
	}
}

func TestAnInstructionForThePageHoldsForItsFields(t *testing.T) {
	const (
		rows = `<p>フリガナ<input><p>電話<input><p>住所<input><p>メール<input>`
		wide = "タナカタロウ|03-1234-5678|東京都港区芝公園４－２－８　みなとビル５Ｆ|taro@example.com"
		half = "タナカタロウ|03-1234-5678|東京都港区芝公園4-2-8 みなとビル5F|taro@example.com"
	)
	for source, want := range map[string]string{
		`<p>英数字は半角でご入力ください。<form>ROWS`:                                                half,
		`<form><p>※数字・アルファベットは<em>半角</em>でお願いします</p>ROWS`:                             half,
		`<form>ROWS</p><p>全角英数字は使用しないでください。`:                                          half,
		`<p>お問い合わせフォームへは半角英数字でご記入ください。<form>ROWS`:                                     half,
		`<p>住所の番地は半角で入力してください。<form>ROWS`:                                             half,
		`<p>漢字・カナは全角、英数字は半角で入力してください<div><form>ROWS`:                                  half,
		`<p>半角カタカナは使用しないでください。<form>ROWS`:                                             wide,
		`<p>電話番号、メールアドレスは半角で入力してください。<form>ROWS`:                                      wide,
		`<p>メールアドレス以外は全角でご入力ください。<form>ROWS`:                                          wide,
		`<p>全角で入力してください。<form>ROWS`:                                                   wide,
		`<p hidden>英数字は半角で入力してください。</p><form>ROWS`:                                    wide,
		`<form>ROWS<small>英数字は半角で</small>`:                                            wide,
		`<form><p>フリガナ<input><p>電話<input><p>住所（全角）<input><p>メール<input></form>英数字は半角で`: wide,
		`<p>電話番号はハイフンなしで入力してください。<form>ROWS`:                                          strings.Replace(wide, "03-1234-5678", "0312345678", 1),
	} {
		if got := planned(t, strings.Replace(source, "ROWS", rows, 1), inquiryFor(t, "")); got != want {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestTwoBoxesUnderOneLabel(t *testing.T) {
	for cell, want := range map[string]string{
		`お名前<dd><input> 例）山田太郎 （フリガナ）<input>`:                                   "田中　太郎|タナカ　タロウ",
		`お名前<dd><input><p>（ふりがな）<input aria-label="お名前">`:                       "田中太郎|たなかたろう",
		`お名前<dd><input>（漢字）<br><input>（フリガナ）`:                                   "田中太郎|タナカタロウ",
		`会社名<dd><input>例：株式会社サンプル<br><input>例：採用部`:                              "株式会社みなと商事|企画部",
		`会社名<dd><input name=company1><input name=company2 placeholder="例）採用部">`: "株式会社みなと商事|企画部",
	} {
		got := planned(t, "<form><dl><dt>"+cell, inquiryFor(t, ""))
		if spaces := strings.NewReplacer("　", ""); spaces.Replace(got) != spaces.Replace(want) {
			t.Errorf("%s: got %q, want %q", cell, got, want)
		}
	}
}
