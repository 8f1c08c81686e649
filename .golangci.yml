version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, forbidigo, gocritic, misspell, nilerr, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(net\.(Dial.*|Lookup.*|Resolver|DefaultResolver)|tls\.(Dial.*|Client)|http\.(Get|Head|Post|PostForm|Client|Transport|DefaultClient|DefaultTransport))$
          msg: only package gate opens a connection
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - path: ^(internal/gate/|e2e/)
        linters: [forbidigo]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/extract-system-blueprint/esb]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
