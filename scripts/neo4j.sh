#!/usr/bin/env bash
# Runs Neo4j Community from its Maven artifacts, with Bolt on loopback only.
set -euo pipefail

usage() {
  cat >&2 <<'END'
usage: neo4j.sh serve            run a server in the foreground, keeping its data
       neo4j.sh with COMMAND...  run a command beside a throwaway server for tests
       neo4j.sh admin ARG...     run neo4j-admin on the data of a stopped "serve"

NEO4J_HOME        where serve and admin keep data (.cache/neo4j/home)
NEO4J_PORT        serve's port (7687)
NEO4J_PASSWORD    the password of the user neo4j, set on serve's first start (interlock)
NEO4J_HEAP        Java's heap (2g)
NEO4J_PAGE_CACHE  Neo4j's page cache (2g; 256m for a throwaway)
NEO4J_VERSION     the release to run (5.26.30)
JAVA_HOME         the JDK to run it on
END
  exit 2
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=$root/.cache/neo4j
version=${NEO4J_VERSION:-5.26.30}
home=${NEO4J_HOME:-$cache/home}
[[ $home == /* ]] || home=$PWD/$home
java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "-Xmx${NEO4J_HEAP:-2g}" -Dfile.encoding=UTF-8
  --add-opens=java.base/{java.nio,java.io,sun.nio.ch}=ALL-UNNAMED)

fail() {
  echo "neo4j.sh: $*" >&2
  exit 1
}

# Asks Maven for the jars, unless those that it named last time are still there.
find_jars() {
  local list=$cache/classpath-$version
  command -v "${java[0]}" >/dev/null || fail "Java was not found: install JDK 17 or later, or set JAVA_HOME"
  if [[ ! -s $list ]] || ! tr : '\0' <"$list" | xargs -0 ls >/dev/null 2>&1; then
    command -v mvn >/dev/null || fail "Maven was not found: install it to fetch Neo4j"
    mkdir -p "$cache"
    mvn --batch-mode --quiet --file "$root/scripts/neo4j.pom.xml" dependency:build-classpath \
      "-Dneo4j.version=$version" "-Dmdep.outputFile=$list.$$" >&2 || fail "Maven could not fetch Neo4j $version"
    mv "$list.$$" "$list"
  fi
  classpath=$(<"$list")
}

# configure PORT PAGE_CACHE
configure() {
  mkdir -p "$home/conf"
  cat >"$home/conf/neo4j.conf" <<END
server.bolt.listen_address=127.0.0.1:$1
server.bolt.advertised_address=127.0.0.1:$1
server.http.enabled=false
server.memory.pagecache.size=$2
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
db.transaction.monitor.check.interval=250ms
END
}

admin() {
  mkdir -p "$home/conf"
  touch "$home/conf/neo4j.conf"
  NEO4J_HOME=$home NEO4J_CONF=$home/conf "${java[@]}" -cp "$classpath" org.neo4j.cli.AdminTool "$@"
}

set_first_password() {
  [[ -e $home/data/dbms/auth.ini ]] && return
  local said
  said=$(admin dbms set-initial-password -- "$1" 2>&1) || fail "the password was not accepted: $said"
}

# Replaces the shell, so that a signal to this process reaches Neo4j itself.
become_server() {
  local main=org.neo4j.server.CommunityEntryPoint
  # Newer releases have renamed the class.
  "${java[@]}" -cp "$classpath" --dry-run $main 2>/dev/null || main=org.neo4j.server.Neo4jCommunity
  exec "${java[@]}" -cp "$classpath" $main --home-dir="$home" --config-dir="$home/conf" --console-mode
}

serve() {
  local port=${NEO4J_PORT:-7687}
  configure "$port" "${NEO4J_PAGE_CACHE:-2g}"
  set_first_password "${NEO4J_PASSWORD:-interlock}"
  cat <<END
Neo4j $version keeps its data in $home. Once it says "Started", connect with:
  NEO4J_USERNAME=neo4j NEO4J_PASSWORD=$([[ ${NEO4J_PASSWORD:-} ]] && echo ... || echo interlock) interlock serve --store bolt://127.0.0.1:$port
END
  become_server
}

discard() {
  if [[ ${server:-} ]]; then
    kill -KILL "$server" 2>/dev/null || true
    wait "$server" 2>/dev/null || true
  fi
  rm -rf "$home"
}

# start_in_background PORT fails if the server ends first, as it does when the port is taken.
start_in_background() {
  local deadline=$((SECONDS + 300))
  configure "$1" "${NEO4J_PAGE_CACHE:-256m}"
  # Tests change the graph's size all the time, and planning anew would take most of theirs.
  echo dbms.cypher.min_replan_interval=24h >>"$home/conf/neo4j.conf"
  : >"$home/console.log"
  become_server >>"$home/console.log" 2>&1 &
  server=$!
  until grep -q ' Started\.$' "$home/console.log"; do
    kill -0 "$server" 2>/dev/null || return 1
    ((SECONDS < deadline)) || fail "Neo4j did not start in five minutes"
    sleep 0.2
  done
}

start_on_free_port() {
  for _ in 1 2 3; do
    port=$((20000 + RANDOM % 12000))
    start_in_background "$port" && return
  done
  cat "$home/console.log" >&2
  fail "Neo4j did not start"
}

with() {
  home=$(mktemp -d "${TMPDIR:-/tmp}/interlock-neo4j.XXXXXX")
  trap discard EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
  java+=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m)
  local port password
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  set_first_password "$password"
  # Tests wipe only a server whose home holds this file, and take turns by locking it.
  touch "$home/throwaway"
  start_on_free_port
  INTERLOCK_TEST_NEO4J_URI=bolt://127.0.0.1:$port INTERLOCK_TEST_NEO4J_PASSWORD=$password INTERLOCK_TEST_NEO4J_HOME=$home "$@"
}

case ${1:-}:$# in
with:1) usage ;;
serve:1 | with:* | admin:*) find_jars ;;
*) usage ;;
esac
"$@"
