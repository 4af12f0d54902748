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
    # The import rule: cmd → cli | server → service → review ← state.
    depguard:
      rules:
        only-cmd-wires:
          files: ["!**/cmd/**", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/server, desc: only cmd wires the server }
            - { pkg: github.com/lavish-editor/lavish/state, desc: only cmd wires the database }
            - { pkg: github.com/lavish-editor/lavish/internal/cli$, desc: only cmd runs the command line }
        only-server-calls-service:
          files: ["!**/cmd/**", "!**/server/**", "!$test"]
          deny:
            - { pkg: github.com/lavish-editor/lavish/internal/service, desc: the command line reaches it over HTTP }
        rules-are-pure:
          files: ["**/internal/review/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/lavish-editor/lavish/internal/protocol
          deny:
            - { pkg: github.com, desc: the rules import no adapter }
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
