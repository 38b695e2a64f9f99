#!/bin/sh
# Usage: background.sh start COMMAND...
#        background.sh wait
# Runs COMMAND while CMake goes on, which CMake cannot do itself. `wait` prints its output and ends
# with its status. Both work in the current directory.
if [ "$1" = start ]; then
  shift
  (
    "$@" >output 2>&1
    echo $? >status
  ) </dev/null >/dev/null 2>&1 &
  echo $! >pid
else
  PATH=$PATH:/usr/bin:/bin
  read -r job <pid || exit
  until [ -e status ] || ! kill -0 "$job" 2>/dev/null; do
    sleep 0.01
  done
  cat output
  [ -s status ] || sleep 0.1
  read -r code <status || exit
  exit "$code"
fi
