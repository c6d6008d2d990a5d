version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, intrange, nolintlint, revive, rowserrcheck, unconvert, unparam]
  settings:
    depguard:
      # Imports point down: cmd, server, resolvers, graph, loaders, internal, store, domain.
      rules:
        domain:
          files: ["**/domain/*.go", "**/staging/*.go", "!$test"]
          deny: [{pkg: interlock/, desc: these import nothing of ours}]
        kinds:
          files: ["**/domain/kinds/*.go", "**/domain/names/*.go", "!$test"]
          list-mode: lax
          allow: [interlock/domain]
          deny: [{pkg: interlock/, desc: imports point down}]
        store:
          files: ["**/store/**"]
          deny:
            - {pkg: interlock/internal, desc: imports point down}
            - {pkg: interlock/loaders, desc: imports point down}
            - {pkg: interlock/graph, desc: imports point down}
            - {pkg: interlock/resolvers, desc: imports point down}
            - {pkg: interlock/server, desc: imports point down}
            - {pkg: github.com/99designs/gqlgen, desc: stores know nothing of GraphQL}
        internal:
          files: ["**/internal/**", "**/loaders/**"]
          deny:
            - {pkg: interlock/graph, desc: imports point down}
            - {pkg: interlock/resolvers, desc: imports point down}
            - {pkg: interlock/server, desc: imports point down}
        capabilities:
          files: ["**/internal/**"]
          deny: [{pkg: interlock/loaders, desc: imports point down}]
        graph:
          files: ["**/graph/**"]
          deny:
            - {pkg: interlock/resolvers, desc: imports point down}
            - {pkg: interlock/server, desc: imports point down}
        resolvers:
          files: ["**/resolvers/**", "!$test"]
          deny: [{pkg: interlock/server, desc: imports point down}]
        server:
          files: ["**/server/**", "!$test"]
          deny:
            - {pkg: interlock/resolvers, desc: cmd does the wiring}
            - {pkg: interlock/internal/derive, desc: cmd does the wiring}
        engines:
          files: ["!**/cmd/**", "!**/store/**", "!**/bench/**", "!$test"]
          deny:
            - {pkg: interlock/store/sqlite, desc: only cmd picks a store}
            - {pkg: interlock/store/neo4j, desc: only cmd picks a store}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
