#!/usr/bin/env bash
# Runs every fuzz target in turn, and names those that failed.
# usage: fuzz.sh [TIME for each (30s) [FOLDER...]]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

time=${1:-30s} folders=("${@:2}") failed=()
((${#folders[@]})) || folders=(*/)
while IFS=: read -r file declaration; do
  package=./$(dirname "$file") target=${declaration#func }
  echo "== $package $target"
  go test -run '^$' -fuzz "^$target\$" -fuzztime "$time" "$package" </dev/null || failed+=("$package:$target")
done < <(grep -rEo --include='*_test.go' --exclude-dir={node_modules,.cache} '^func Fuzz\w*' -- "${folders[@]}" | sort)

if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
