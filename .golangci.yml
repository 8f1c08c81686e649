version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, gocritic, misspell, nilerr, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    # A group imports only the groups above it.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/base/**", "!$test"]
          deny: &internal [{pkg: github.com/extract-system-blueprint/esb/internal/, desc: a group imports only the groups above it}]
          allow: [&base github.com/extract-system-blueprint/esb/internal/base]
        lang:
          list-mode: lax
          files: ["**/internal/lang/**", "!$test"]
          deny: *internal
          allow: [*base, &lang github.com/extract-system-blueprint/esb/internal/lang]
        policy:
          list-mode: lax
          files: ["**/internal/policy/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, &policy github.com/extract-system-blueprint/esb/internal/policy]
        capture:
          list-mode: lax
          files: ["**/internal/capture/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, &capture github.com/extract-system-blueprint/esb/internal/capture]
        model:
          list-mode: lax
          files: ["**/internal/model/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, &model github.com/extract-system-blueprint/esb/internal/model]
        analyze:
          list-mode: lax
          files: ["**/internal/analyze/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, &analyze github.com/extract-system-blueprint/esb/internal/analyze]
        emit:
          list-mode: lax
          files: ["**/internal/emit/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, *analyze, &emit github.com/extract-system-blueprint/esb/internal/emit]
        rebuild:
          list-mode: lax
          files: ["**/internal/rebuild/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, *analyze, *emit, &rebuild github.com/extract-system-blueprint/esb/internal/rebuild]
        recon:
          list-mode: lax
          files: ["**/internal/recon/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, *analyze, *emit, *rebuild, &recon github.com/extract-system-blueprint/esb/internal/recon]
        form:
          list-mode: lax
          files: ["**/internal/form/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, *analyze, *emit, *rebuild, *recon, &form github.com/extract-system-blueprint/esb/internal/form]
        plugin:
          list-mode: lax
          files: ["**/internal/plugin/**", "!$test"]
          deny: *internal
          allow: [*base, *lang, *policy, *capture, *model, *analyze, *emit, *rebuild, *recon, *form, &plugin github.com/extract-system-blueprint/esb/internal/plugin]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(net\.(Dial.*|Lookup.*|Resolver|DefaultResolver)|tls\.(Dial.*|Client)|http\.(Get|Head|Post|PostForm|Client|Transport|DefaultClient|DefaultTransport))$
          msg: only package gate opens a connection
        - pattern: ^os\.Rename$
          msg: on Windows it fails while a file is open; use textfile.Write or robustio.Rename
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
      - path: ^(internal/capture/gate/|e2e/)
        linters: [forbidigo]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/extract-system-blueprint/esb]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
