#!/bin/sh
# Usage: arm.sh ROOT QEMU STAGE SHARED... -- COMMAND...
# Runs COMMAND on the arm64 system in ROOT, which also sees each SHARED directory in its own place.
# STAGE is an empty directory. Start it under `unshare --map-root-user --mount`: QEMU is then
# registered for that user namespace alone, and no mount outlives the command.
set -eu

root=$1 qemu=$2 stage=$3
shift 3

mount -t tmpfs tmpfs "$stage"
mkdir "$stage/formats"
mount -t binfmt_misc binfmt_misc "$stage/formats"
# The start of a 64-bit little-endian ELF file, whose machine at offset 18 is AArch64.
magic='\x7fELF\x02\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff'
printf %s ":aarch64:M::$magic:$mask:$qemu:F" >"$stage/formats/register"

share() {
  mkdir -p "$stage$2"
  mount --rbind "$1" "$stage$2"
}
for directory in bin etc lib usr; do
  share "$root/$directory" "/$directory"
done
mkdir "$stage/tmp"
share /dev /dev
share /proc /proc
while [ "$1" != -- ]; do
  share "$1" "$1"
  shift
done
shift
exec unshare --root="$stage" --wd="$PWD" "$@"
