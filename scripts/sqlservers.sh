#!/usr/bin/env bash
# Runs a command beside a throwaway MariaDB and PostgreSQL, for the tests of SQL sources.
#
#   scripts/sqlservers.sh with COMMAND...
#   scripts/sqlservers.sh available        succeeds if both servers are installed
#
# The command gets INTERLOCK_TEST_MYSQL and INTERLOCK_TEST_POSTGRES, the addresses
# of an empty database on each, and INTERLOCK_TEST_SQL_PASSWORD. MariaDB offers TLS
# with the files in the folder INTERLOCK_TEST_SQL_CERTIFICATES.
set -euo pipefail

# Debian keeps both servers off an ordinary user's PATH.
server_path=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)

available() {
  PATH=$server_path type mariadbd mariadb-install-db mariadb-admin initdb postgres pg_isready openssl >/dev/null 2>&1
}

fail() {
  echo "sqlservers.sh: $*" >&2
  exit 1
}

# Below the range that the system hands out to clients.
free_port() {
  local port
  while port=$((20000 + RANDOM % 12000)) && (exec 3<>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do :; done
  echo "$port"
}

# certificate NAME OPTION...
certificate() {
  "${unprivileged[@]}" openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
    -subj "/CN=$1" -keyout "$home/$1.key" -out "$home/$1.pem" "${@:2}"
}

start_mariadb() {
  certificate authority
  certificate stranger
  certificate server -CA "$home/authority.pem" -CAkey "$home/authority.key" -addext subjectAltName=IP:127.0.0.1
  certificate client -CA "$home/authority.pem" -CAkey "$home/authority.key"
  cat >"$home/init.sql" <<SQL
CREATE DATABASE interlock;
CREATE USER interlock@'127.0.0.1' IDENTIFIED BY '$password';
GRANT ALL ON interlock.* TO interlock@'127.0.0.1';
CREATE USER certified@'127.0.0.1' IDENTIFIED BY '$password' REQUIRE X509;
GRANT SELECT ON interlock.* TO certified@'127.0.0.1';
SET GLOBAL sql_select_limit = 100, max_recursive_iterations = 1000;
SQL
  local options=(--no-defaults --datadir="$home/mariadb" --innodb-log-file-size=8M --skip-name-resolve)
  "${unprivileged[@]}" mariadb-install-db "${options[@]}" --skip-test-db
  exec "${unprivileged[@]}" mariadbd "${options[@]}" --socket="$home/mariadb.sock" --pid-file="$home/mariadb.pid" \
    --bind-address=127.0.0.1 --port="$mysql_port" --init-file="$home/init.sql" \
    --ssl-ca="$home/authority.pem" --ssl-cert="$home/server.pem" --ssl-key="$home/server.key" \
    --net-write-timeout=1 --group-concat-max-len=1024 # limits that a reader must lift, low enough to test
}

start_postgres() {
  echo "$password" >"$home/password"
  "${unprivileged[@]}" initdb --pgdata="$home/postgres" --username=interlock --pwfile="$home/password" \
    --auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync
  exec "${unprivileged[@]}" postgres -D "$home/postgres" -h 127.0.0.1 -p "$postgres_port" -k "$home" -F
}

# await NAME PID PROBE...
await() {
  local name=$1 pid=$2
  shift 2
  for _ in $(seq 600); do
    if PATH=$server_path "$@" >/dev/null 2>&1; then return; fi
    kill -0 "$pid" 2>/dev/null || break
    sleep 0.2
  done
  cat "$home/$name.log" >&2
  fail "$name did not start"
}

stop() {
  kill "${servers[@]}" 2>/dev/null || true
  wait "${servers[@]}" || true
  rm -rf "$home"
}

with() {
  available || fail "install MariaDB and PostgreSQL, on Debian with: apt-get install mariadb-server postgresql openssl"
  home=$(mktemp -d /tmp/interlock-sql.XXXXXX) servers=() unprivileged=(env)
  trap stop EXIT
  if [[ $EUID == 0 ]]; then # PostgreSQL refuses to run as root
    chown nobody "$home"
    unprivileged=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  fi
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  mysql_port=$(free_port)
  until postgres_port=$(free_port) && [[ $postgres_port != "$mysql_port" ]]; do :; done

  for name in mariadb postgres; do
    (cd "$home" && umask 022 && PATH=$server_path && "start_$name") >"$home/$name.log" 2>&1 &
    servers+=($!)
  done
  await mariadb "${servers[0]}" mariadb-admin --no-defaults --socket="$home/mariadb.sock" ping
  await postgres "${servers[1]}" pg_isready -h 127.0.0.1 -p "$postgres_port"

  INTERLOCK_TEST_MYSQL=mysql://interlock@127.0.0.1:$mysql_port/interlock \
    INTERLOCK_TEST_POSTGRES=postgres://interlock@127.0.0.1:$postgres_port/postgres \
    INTERLOCK_TEST_SQL_PASSWORD=$password INTERLOCK_TEST_SQL_CERTIFICATES=$home "$@"
}

case "${1:-}:$#" in
  available:1) available ;;
  with:1) fail "name a command to run" ;;
  with:*) with "${@:2}" ;;
  *) fail "usage: sqlservers.sh with COMMAND... | available" ;;
esac
