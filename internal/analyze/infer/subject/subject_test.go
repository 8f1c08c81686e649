package subject

import "testing"

func name(s *Subject) string {
	if s == nil {
		return ""
	}
	return s.Feature + " " + s.Entity
}

func TestWordsNameSubjects(t *testing.T) {
	for what, c := range map[string]struct {
		find func(string) *Subject
		want map[string]string
	}{
		"label": {OfLabel, map[string]string{
			"Contactez-nous": "contact ", "Añadir al carrito": "cart ", "新闻中心": "news News", "お知らせ一覧へ →": "news News", "会社概要 COMPANY": "about ",
			"Cart (3)": "cart ", "Forgot password?": "password-reset ", "": "", "Support Immer": "", "How we search the web": "",
		}},
		"heading": {OfHeading, map[string]string{
			"Residential Washing Services": "services Service", "最新の施工事例": "works Work", "How we work": "", "Terms of service": "", "Supermarkets": "",
		}},
		"address": {OfAddress, map[string]string{
			"/a-propos.html": "about ", "/shop/index.html": "catalogue Product", "/#/login": "login ", "/%E3%81%8A%E7%9F%A5%E3%82%89%E3%81%9B/": "news News",
			"/": "", "/index2.html": "", "/news/hello": "",
		}},
		"class": {OfClass, map[string]string{"news-list-item": "news News", "workCard": "works Work", "news-title": "", "category-list": ""}},
	} {
		for text, want := range c.want {
			if got := name(c.find(text)); got != want {
				t.Errorf("the %s %q names %q, want %q", what, text, got, want)
			}
		}
	}
}
