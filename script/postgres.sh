#!/usr/bin/env bash
# Makes sure that PostgreSQL's server programs exist. The tests start a server of their own.
set -euo pipefail

if command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  exit 0
fi
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive exec apt-get install -y -qq postgresql
fi
cat >&2 <<'TEXT'
The tests need PostgreSQL's initdb and postgres. Install them, then run make again:
  Debian, Ubuntu   sudo apt-get install postgresql
  macOS            brew install postgresql@17, and put its bin directory on PATH
TEXT
exit 1
