// Site-recon maps an app's pages, elements, forms, routes and workflows for test planning.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/recon"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "site-recon",
		Usage:     "map an app's pages, elements, forms, routes and workflows into 01_recon_data.md",
		UsageText: "site-recon URL [flags]",
		Description: `Examples:
   site-recon https://example.com/
   read -rs ESB_PASSWORD; export ESB_PASSWORD
   site-recon http://localhost:8000/admin/ --own-site --interact --login-url /admin/login/ --username tester --tests e2e`,
		Flags:  recon.Flags(),
		Action: recon.Run,
	}))
}
