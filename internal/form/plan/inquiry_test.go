package plan

import "testing"

func TestAMessageMayStartWithItsSubject(t *testing.T) {
	for text, want := range map[string][2]string{
		"件名：お見積り\r\n\r\nこんにちは。":                {"お見積り", "こんにちは。"},
		"【件名】\nお見積り\n\n【本文】\nこんにちは。":           {"お見積り", "こんにちは。"},
		"件名: お見積り\n本文: こんにちは。":                 {"お見積り", "こんにちは。"},
		"SUBJECT: A quote\nHello.":             {"A quote", "Hello."},
		"件名：お見積り":                              {"", "件名：お見積り"},
		"こんにちは。\n件名：お見積り\n以上":                  {"", "こんにちは。\n件名：お見積り\n以上"},
		"Subject to approval, we buy.\nThanks": {"", "Subject to approval, we buy.\nThanks"},
	} {
		var i Inquiry
		if i.ReadMessage(text); [2]string{i.Subject(), i.Message} != want {
			t.Errorf("%q: got the subject %q and the message %q", text, i.Subject(), i.Message)
		}
	}
}
