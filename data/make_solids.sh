#!/bin/sh
# make_solids.sh TAUT: prints the points of a box with a corner cut off, a ball and a cylinder.
set -eu
echo solid,x,y,z
"$1" generate grid --dim 3 -n 64 |
  awk '$1 - $2 + $3 <= 4 { print "box," $1 / 2 - 3.25 "," $2 / 2 - 2.5 "," $3 / 2 - 0.75 }'
"$1" generate ball -n 400 | awk '{ print "ball," $1 * 1.15 "," $2 * 1.15 "," $3 * 1.15 }'
"$1" generate circle -n 40 |
  awk '{ for (z = -0.9; z < 1; z += 1.8) print "cylinder," $1 * 0.8 + 2.4 "," $2 * 0.8 + 1.8 "," z }'
