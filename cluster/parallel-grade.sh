#!/bin/sh
# usage: parallel-grade.sh SHARDS OUT SUBMISSIONS [FLAGS OF cgrade grade]
#
# Grades the class in SHARDS parts with GNU parallel, one part at a time on each machine, and merges
# them into OUT. Name the machines in parallel's own variable, as in PARALLEL='-S lab1,lab2'. They
# must see the same folders, and have cgrade in PATH or named by CGRADE.
set -eu
[ $# -ge 3 ] || { sed -n '2s/^# //p' "$0" >&2; exit 2; }
cgrade=${CGRADE:-cgrade}
shards=$1
out=${2%/}
shift 2

seq "$shards" | parallel --jobs 1 --workdir "$PWD" --halt soon,fail=1 --quote \
    "$cgrade" grade "$@" --shard "{}/$shards" --out "$out.shards/{}" >/dev/null

set --
for shard in $(seq "$shards"); do
    set -- "$@" "$out.shards/$shard"
done
exec "$cgrade" merge "$@" --out "$out"
