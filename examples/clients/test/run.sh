#!/usr/bin/env bash
# Checks the examples against a demo server of their own. `make test-clients` installs what this needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$(cd ../.. && pwd)

exec 3< <(exec "$root/interlock" serve --demo --listen 127.0.0.1:0)
server=$!
trap 'kill "$server"' EXIT
read -r serving <&3

export INTERLOCK_URL=${serving##* }/graphql PYTHON=$root/.cache/clients-venv/bin/python
npm run --silent generate
npm run --silent check
npm test --silent
