version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
  settings:
    misspell:
      ignore-rules: [neighbour]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
