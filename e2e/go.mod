module github.com/extract-system-blueprint/esb/e2e

go 1.26.0

ignore node_modules
