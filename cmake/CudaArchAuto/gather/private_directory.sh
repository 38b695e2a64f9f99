#!/bin/sh
# Usage: private_directory.sh DIRECTORY Makes the cache DIRECTORY and its parts for this user alone, and prints the
# first path through which another user could change what is in them. CMake can read neither owners nor modes.
set -eu
PATH=$PATH:/usr/bin:/bin
umask 077
mkdir -p "$1"
cd -P "$1"
open_to_others() {
  find "$@" -prune \( ! -user "$(id -u)" -o -perm -020 -o -perm -002 \) -print
}
open=$(open_to_others "$PWD")
if [ -z "$open" ]; then
  mkdir -p facts toolkits shadows
  open=$(open_to_others "$PWD/facts" "$PWD/toolkits" "$PWD/shadows")
fi
if [ -z "$open" ]; then
  set --
  parent=$PWD
  while [ -n "$parent" ]; do
    parent=${parent%/*}
    set -- "$@" "$parent/"
  done
  open=$(find "$@" -prune -perm -002 ! -perm -1000 -print)
fi
printf '%s\n' "${open%%
*}"
