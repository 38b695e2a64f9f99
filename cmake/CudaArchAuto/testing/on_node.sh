#!/bin/sh
# Usage: on_node.sh PROBE SECONDS COUNT CAPABILITIES STATUS NEED COMMAND...
# Runs a test on the node that a launcher chose, if COUNT of the GPUs there match the pattern
# CAPABILITIES. Otherwise it prints the NEED, and ends with STATUS. 134 makes launch.sh abort.
answer=$("$1" "$2") || [ $? = 124 ] || exit 134
gpus=$(printf '%s\n' "$answer" | grep -oE '("uuid": "[^"]*", )?"compute_capability": "[^"]*"')
suitable=$(echo "$gpus" | grep -E "\"($4)\"\$")
if [ "$(echo "$suitable" | grep -c .)" -lt "$3" ]; then
  printf '%s\n' "CudaArchAuto: $6, but the job on $(uname -n) got:" "$answer"
  exit "$5"
elif [ "$suitable" != "$gpus" ]; then
  CUDA_VISIBLE_DEVICES=$(echo "$suitable" | sed 's/^"uuid": "\([^"]*\).*/GPU-\1/' | paste -sd, -)
  export CUDA_VISIBLE_DEVICES
fi
program=$7
shift 7
# As ctest does: the working directory first, then PATH.
[ -f "./$program" ] && [ -x "./$program" ] && program=./$program
command -v "$program" >/dev/null && exec "$program" "$@"
echo "CudaArchAuto: cannot start $program" >&2
exit 134
