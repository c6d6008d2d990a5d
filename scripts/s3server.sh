#!/usr/bin/env bash
# Runs a command beside a throwaway S3 server, SeaweedFS, for the tests of buckets.
#
#   scripts/s3server.sh with COMMAND...
#   scripts/s3server.sh available        succeeds if the server is installed
#   scripts/s3server.sh install          installs it under .cache, with micromamba
#
# The command gets INTERLOCK_TEST_S3, the address of an empty bucket, and the AWS_*
# variables that lead to it and nowhere else.
set -euo pipefail

installed=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.cache/seaweedfs
server_path=$installed/bin:$PATH
version=4.18

available() { PATH=$server_path type weed curl >/dev/null 2>&1; }

fail() {
  echo "s3server.sh: $*" >&2
  exit 1
}

install() {
  command -v micromamba >/dev/null ||
    fail "micromamba is missing: install it, or put SeaweedFS's weed on the PATH"
  micromamba create --quiet --yes --prefix "$installed" --channel conda-forge "seaweedfs=$version"
}

# The first of eight free ports in a row, below the range that the system hands out to clients.
free_ports() {
  local first=$((12000 + RANDOM % 7000)) port
  for port in $(seq "$first" $((first + 7))); do
    if (exec 3<>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; then
      free_ports
      return
    fi
  done
  echo "$first"
}

start() {
  cat >s3.json <<JSON
{"identities": [{"name": "interlock", "actions": ["Admin", "Read", "List", "Write"],
  "credentials": [{"accessKey": "$AWS_ACCESS_KEY_ID", "secretKey": "$AWS_SECRET_ACCESS_KEY"}]}]}
JSON
  PATH=$server_path exec weed -logtostderr server -dir="$home" -ip=127.0.0.1 -ip.bind=127.0.0.1 \
    -master.telemetry=false -master.raftHashicorp -master.electionTimeout=500ms -master.volumeSizeLimitMB=1024 \
    -volume.max=64 -volume.minFreeSpace=100MiB \
    -s3 -s3.config=s3.json -s3.port.iceberg=0 -s3.localSocket="$home/s3.sock" -filer.localSocket="$home/filer.sock" \
    -s3.port="$port" -s3.port.grpc=$((port + 1)) -master.port=$((port + 2)) -master.port.grpc=$((port + 3)) \
    -volume.port=$((port + 4)) -volume.port.grpc=$((port + 5)) -filer.port=$((port + 6)) -filer.port.grpc=$((port + 7))
}

# s3 METHOD PATH [OPTION...]
s3() {
  curl --silent --fail --max-time 20 --noproxy '*' --output /dev/null --aws-sigv4 "aws:amz:$AWS_REGION:s3" \
    --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' \
    --request "$1" "$AWS_ENDPOINT_URL/$2" "${@:3}"
}

# The server answers a little before it can store anything.
await() {
  for _ in $(seq 600); do
    s3 PUT interlock || true
    if s3 PUT interlock/probe --data-binary "@$home/s3.json" && s3 DELETE interlock/probe; then return; fi
    kill -0 "$server" 2>/dev/null || break
    sleep 0.2
  done
  cat "$home/log" >&2
  fail "SeaweedFS did not start"
}

stop() {
  kill -KILL "$server" 2>/dev/null || true # a graceful stop takes half a minute, and nothing is kept
  wait "$server" 2>/dev/null || true
  rm -rf "$home" /tmp/seaweedfs-*-grpc-{$((port + 1)),$((port + 3)),$((port + 5)),$((port + 7))}.sock
}

with() {
  available || fail "install curl, and SeaweedFS with: scripts/s3server.sh install"
  home=$(mktemp -d /tmp/interlock-s3.XXXXXX) port=$(free_ports) server=
  trap stop EXIT
  unset "${!AWS_@}"
  AWS_SECRET_ACCESS_KEY=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  export AWS_ACCESS_KEY_ID=interlock AWS_SECRET_ACCESS_KEY AWS_REGION=us-east-1 AWS_ENDPOINT_URL=http://127.0.0.1:$port
  export AWS_EC2_METADATA_DISABLED=true AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null

  (cd "$home" && start) >"$home/log" 2>&1 &
  server=$!
  await
  INTERLOCK_TEST_S3=s3://interlock "$@"
}

case "${1:-}:$#" in
  available:1) available ;;
  install:1) install ;;
  with:1) fail "name a command to run" ;;
  with:*) with "${@:2}" ;;
  *) fail "usage: s3server.sh with COMMAND... | available | install" ;;
esac
