#!/bin/sh
# Usage: overlay.sh TREE COMMAND...
# Runs COMMAND with TREE/usr and TREE/etc laid read-only over the system's.
# Start it under `unshare --mount`, as provision.command_prefix does.
set -eu

tree=$1
shift
for directory in /etc /usr; do
  mount -t overlay overlay -o "lowerdir=$tree$directory:$directory" "$directory"
done
# The compiler looks here before /usr/include, so another toolkit's headers would win.
mount -t tmpfs -o ro tmpfs /usr/local/include
exec "$@"
