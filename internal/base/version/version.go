// Package version names this release.
package version

// Product is the project's name, and the token that robots.txt groups match.
const Product = "extract-system-blueprint"

// Number is the release that --version, the User-Agent and the plugin report.
const Number = "0.1.0"
