package emit

import (
	"fmt"

	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/designmd"
	"github.com/extract-system-blueprint/esb/internal/emit/graphql"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
)

// addDesignExports adds the design to files, in the formats of other tools.
func addDesignExports(files map[string][]byte, book *chapter.Book, notice string) (err error) {
	comment := fmt.Sprintf("/*\n * %s\n * %s\n */\n\n", notice, book.T("export.theme-usage"))
	files[theme.File] = tokens.Stylesheet(comment + theme.New(book.DesignTokens).CSS())
	name := book.Name()
	if book.Site.Overrides.Login != "" { // behind a login, a page's title may name the user or a record
		name = book.Host()
	}
	files[designmd.File], err = designmd.Markdown(book.Blueprint, name, book.Lang)
	return err
}

// addAPIExports adds the API to files. A file that does not apply to the site is nil.
func addAPIExports(files map[string][]byte, book *chapter.Book) (err error) {
	files[graphql.File] = graphql.Schema(book.API, book.Lang)
	files[openapi.File], err = openapi.JSON(&book.Extraction, book.Lang)
	return err
}
