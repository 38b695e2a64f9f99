#!/bin/sh
# Usage: launch.sh SECONDS COMMAND...
# Runs COMMAND in this directory through the launcher in _CUDA_ARCH_AUTO_LAUNCHER, and ends as it
# does. If it has not started within SECONDS, or the launcher fails first, this aborts: no test can
# take that for its own result.
# shellcheck disable=SC2016,SC3045
if [ "$1" = --detached ]; then
  # CMake and ctest end a process tree with SIGKILL, which would leave the job in the queue. So this
  # part is outside the tree, and ends the launcher gently once its callers are gone.
  limit=$2 callers="-e /proc/$3/cwd -a -e /proc/$4/cwd" job=$5 launcher=$_CUDA_ARCH_AUTO_LAUNCHER
  unset _CUDA_ARCH_AUTO_LAUNCHER
  trap 'limit=' USR1
  trap : TERM
  { eval "command $launcher"' sh -c "$job"'; echo "status $?" >&3; } | {
    while IFS= read -r line || [ -n "$line" ]; do
      case $line in *job-started*) echo started >&3 && kill -USR1 $$ && exec cat ;; esac
      printf '%s\n' "$line" >&2
    done
  } &
  exec >/dev/null 2>&1 3>&-
  waited=0
  # shellcheck disable=SC2086
  while [ $callers ] && [ "$waited" != "$limit" ]; do
    sleep 1
    # Older CMakes wait for their children in the handler of SIGINT and SIGTERM, with both blocked.
    grep -q '^SigBlk:.0*4002$' "/proc/$4/status" && break
    waited=$((waited + 1))
  done
  kill -0 $! && kill -TERM 0 && sleep 5 && kill -KILL 0
  exit
fi

limit=$1
shift
# ssh joins its arguments, and a shell splits them again; srun does not. This start makes
# `sh -c "$job"` run the same words either way.
job="_=';exec \"\$@\"' exec"
on_node='cd "$0" && echo job-"started" && exec "$@"'
on_node="$on_node"'; echo "$(uname -n) cannot see $0: it has to be shared with the node." >&2; exit 1'
for word in sh -c "$on_node" "$PWD" "$@"; do
  word=$(printf "%s." "$word" | sed "s/'/'\\\\''/g")
  job="$job '${word%.}'"
done
# dash holds back an interrupt until it has read all the output, but cat ends at once.
{ report=$( (setsid sh "$0" --detached "$limit" $$ "$PPID" "$job" 3>&1 >&4 4>&- &) | cat); } 4>&1
status=$(echo "$report" | sed -n 's/^status //p')
ulimit -c 0
case $report in
  *started*status* | *status*started*)
    case $status in 134 | 135 | 136 | 139) kill -$((status - 128)) $$ ;; esac
    exit "$status"
    ;;
  *status*) echo "The launcher ended with status $status before it started the job." ;;
  *) echo "The job did not start within $limit s. CUDA_ARCH_AUTO_QUEUE_TIMEOUT allows more." ;;
esac >&2
kill -ABRT $$
