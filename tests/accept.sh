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
everyday=everyday
places="geographic survey"
if "$2" info | grep 'not installed'; then
  echo "skipped: the suites $places"
  places=
fi
real=$(cd "$1/real" && pwd)
if "$2" sort "$real/autzen_trim.laz" 2>&1 >/dev/null | grep 'without LASzip'; then
  echo "skipped: the LAZ files, and the suites that have some"
  everyday=
  places=
  others=$(mktemp -d)
  trap 'rm -r "$others"' EXIT
  ln -s "$real"/* "$others"
  rm "$others/expected.tsv"
  grep -v '^[^[:space:]]*\.laz[[:space:]]' "$real/expected.tsv" >"$others/expected.tsv"
  real=$others
fi
python3 "$1/accept.py" "$2" --backend "$3" --real "$real" hull2 grown2 orient2d csv \
  predicates groups locate minrect hull3 grown3 real2 real3 delaunay2 delaunay3 \
  constrained voronoi alpha interpolate solids halfspaces $everyday $places
