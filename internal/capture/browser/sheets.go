package browser

import (
	"context"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// SheetTexts returns the text of the loaded style sheets, by URL. A script may
// not read another origin's, nor what that one imports.
func (t *Tab) SheetTexts(unread []string) map[string]string {
	texts := map[string]string{}
	for _, address := range unread {
		texts[address] = "" // one that did not load has no rules
	}
	_ = t.Do(func(ctx context.Context) error { // it fails only where the page has gone
		resources, err := chromedp.Call(ctx, page.GetResourceTree, struct{}{})
		if err != nil {
			return err
		}
		for _, r := range resources.FrameTree.Resources {
			if r.Type != "Stylesheet" {
				continue
			}
			content, err := chromedp.Call(ctx, page.GetResourceContent, page.GetResourceContentParams{FrameID: t.frame, URL: r.URL})
			if texts[r.URL] = string(content.Content); err != nil && !r.Failed && !r.Canceled {
				delete(texts, r.URL)
			}
		}
		return nil
	})
	return texts
}
