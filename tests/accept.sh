#!/bin/sh
# accept.sh SHARED_DIR PROGRAM BACKEND: the acceptance suites, or exit 77 where they cannot run.
set -eu
if [ ! -f "$1/accept.py" ]; then
  echo "skipped: there is no $1/accept.py"
  exit 77
fi
if [ "$3" = gpu ] && "$2" info | grep '^no GPU'; then
  exit 77
fi
exec python3 "$1/accept.py" "$2" --backend "$3" hull2 grown2 orient2d csv \
  predicates groups locate minrect real2
