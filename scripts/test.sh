#!/usr/bin/env bash
# Runs the Go tests beside whichever servers this machine can start,
# and says what it left out. Arguments replace ./... and go to `go test`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

has() { command -v "$1" >/dev/null; }

servers=(env)
left_out=()
if has "${JAVA_HOME:+$JAVA_HOME/bin/}java" && has mvn; then
  servers+=(scripts/neo4j.sh with)
else
  left_out+=("every test on Neo4j, which needs Java 17 and Maven")
fi
if scripts/sqlservers.sh available; then
  servers+=(scripts/sqlservers.sh with)
else
  left_out+=("the imports from MySQL and PostgreSQL, which need the MariaDB and PostgreSQL servers installed")
fi
if scripts/s3server.sh available; then
  servers+=(scripts/s3server.sh with)
else
  left_out+=("the tests on S3, which need curl and SeaweedFS: scripts/s3server.sh install")
fi
has nginx || left_out+=("the test behind a real proxy, which needs nginx on the PATH")
[[ -d ../shared/data ]] || left_out+=("the measurements on real data, which need ../shared/data")

# SQLite is translated C, which the race detector would only make many times slower.
# Its driver stays watched: that shares generic code with the standard library, whose locks would go unseen.
unwatched=(-gcflags=modernc.org/sqlite/lib=-race=false -gcflags=modernc.org/libc=-race=false)

status=0
"${servers[@]}" go test -race "${unwatched[@]}" -count=1 -timeout 60m "${@:-./...}" || status=$?
for part in ${left_out[@]+"${left_out[@]}"}; do
  echo "Left out: $part."
done
exit $status
