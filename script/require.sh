#!/usr/bin/env bash
# Makes sure that a program which the tests start exists: postgresql or chromium. As root on Debian, it installs it.
set -euo pipefail

case $1 in
postgresql)
  command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null && exit 0
  elsewhere='brew install postgresql@17, and put its bin directory on PATH'
  ;;
chromium)
  command -v "${CHROMIUM:-chromium}" >/dev/null && exit 0
  elsewhere='install Chromium or Chrome, and set CHROMIUM to the path of its program'
  ;;
esac
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive exec apt-get install -y -qq --no-install-recommends "$1"
fi
cat >&2 <<TEXT
The tests need $1. Install it, then run make again:
  Debian   sudo apt-get install $1
  macOS    $elsewhere
TEXT
exit 1
