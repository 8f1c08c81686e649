package report

import _ "embed"

//go:embed page/base.css
var baseStyle string

// BaseStyle is the report's colours, type, bar and tables, for other pages that follow its looks.
func BaseStyle() string { return baseStyle }
