#!/bin/sh
# fuzz.sh LIMIT [FORMAT...]: runs each reader's fuzz target, as many at a time as there are cores.
# LIMIT is libFuzzer's, such as -max_total_time=600 or -runs=2000. The script lies beside taut-fuzz,
# and the folder works on any machine. It keeps the corpora, the logs, and any input that failed.
set -eu
cd "$(dirname "$0")"
export limit="$1" LD_LIBRARY_PATH="$PWD/lib"
shift
[ $# -gt 0 ] || set -- any table xyz las npy ply stl off obj geojson wkt qhull indices where

# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 sh -c '
  mkdir -p "corpus/$1"
  if TAUT_FUZZ_FORMAT=$1 TAUT_FUZZ_SEEDS=corpus/$1 ./taut-fuzz "corpus/$1" "$limit" -seed=1 \
    -max_len=2048 -timeout=20 -malloc_limit_mb=256 -artifact_prefix="$1-" >"$1.log" 2>&1; then
    echo "$1: $(tail -n 1 "$1.log")"
  else
    tail -n 40 "$1.log"
    echo "$1: FAILED"
    exit 1
  fi' _
