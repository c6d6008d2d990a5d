#!/usr/bin/env bash
# Runs every fuzz target in turn, each for the time given (30s), and names those that failed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

failed=()
while IFS=: read -r file declaration; do
  package=./$(dirname "$file") target=${declaration#func }
  echo "== $package $target"
  go test -run '^$' -fuzz "^$target\$" -fuzztime "${1:-30s}" "$package" </dev/null || failed+=("$package:$target")
done < <(grep -rEo --include='*_test.go' --exclude-dir={node_modules,.cache} '^func Fuzz\w*' -- * | sort)

if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
