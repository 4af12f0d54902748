version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    lll:
      line-length: 120
      tab-width: 4
    # These rules hold the arrows of docs/architecture.md.
    depguard:
      rules:
        only-cmd-wires:
          files: ["!**/cmd/**", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/server, desc: only cmd wires the server }
            - { pkg: github.com/lavish-editor/lavish/state, desc: only cmd wires the database }
            - { pkg: github.com/lavish-editor/lavish/internal/cli$, desc: only cmd runs the command line }
            - { pkg: github.com/lavish-editor/lavish/internal/subject/file, desc: the rest sees only the interface }
        only-server-builds-subscribers:
          files: ["!**/cmd/**", "!**/server/**", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/internal/hub, desc: it hears events and is not called back }
            - { pkg: github.com/lavish-editor/lavish/internal/tasks$, desc: it hears events and is not called back }
            - { pkg: github.com/lavish-editor/lavish/internal/compat/statefile, desc: it hears events and is not called back }
        only-the-server-side-calls-service:
          files:
            - "!**/cmd/**"
            - "!**/server/**"
            - "!**/internal/hub/**"
            - "!**/internal/tasks/*.go"
            - "!**/internal/compat/statefile/**"
            # Export, share and check work with no server, through service.Archive.
            - "!**/internal/cli/cli.go"
            - "!**/internal/cli/local.go"
            - "!**/internal/cli/export.go"
            - "!$test"
          deny:
            - { pkg: github.com/lavish-editor/lavish/internal/service$, desc: the agent's side reaches it over HTTP }
        service-sees-no-page:
          files: ["**/internal/service/*.go", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/internal/page/document, desc: parsing belongs to the subject }
            - { pkg: github.com/lavish-editor/lavish/internal/page/compare, desc: comparing belongs to the subject }
            - { pkg: github.com/lavish-editor/lavish/internal/page/changes, desc: comparing belongs to the subject }
            - { pkg: github.com/lavish-editor/lavish/internal/page/served, desc: files belong to the subject }
            - { pkg: github.com/lavish-editor/lavish/internal/agent, desc: wording belongs to the faces }
            - { pkg: github.com/lavish-editor/lavish/internal/compat, desc: it hears events and is not called back }
        stored-types-are-not-wire-types:
          files: ["**/state/*.go", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/internal/protocol, desc: a name on the wire must not reach the database }
        rules-are-pure:
          files: ["**/internal/review/*.go", "!$test"]
          deny:
            - { pkg: github.com, desc: the rules import nothing of ours and no adapter }
            - { pkg: os, desc: the rules do no I/O }
            - { pkg: net, desc: the rules do no I/O }
        only-state-has-sql:
          files: ["!**/state/**"]
          deny:
            - { pkg: database/sql, desc: all SQL is in state }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/lavish-editor/lavish]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
