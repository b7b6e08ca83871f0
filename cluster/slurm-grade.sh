#!/bin/sh
# usage: slurm-grade.sh SHARDS OUT SUBMISSIONS [FLAGS OF cgrade grade]
#
# Submits a job array that grades the class in SHARDS parts, and a job that then merges them into
# OUT. Prints the id of the merge job. Every node must see the same folders, and have cgrade in
# PATH or named by CGRADE. Choose the partition, time and cores with sbatch's own variables, such
# as SBATCH_PARTITION, and with CORES (default 2).
set -eu
[ $# -ge 3 ] || { sed -n '2s/^# //p' "$0" >&2; exit 2; }
cgrade=${CGRADE:-cgrade}
shards=$1
out=${2%/}
shift 2

case ${CGRADE_SLURM_ROLE:-submit} in
submit)
    mkdir -p "$out.shards"
    array=$(CGRADE_SLURM_ROLE=shard sbatch --parsable --export=ALL --job-name=cgrade \
        --array="1-$shards" --cpus-per-task="${CORES:-2}" --output="$out.shards/%a.log" \
        "$0" "$shards" "$out" "$@")
    # After a shard that failed too, so that merge can say which one it was.
    CGRADE_SLURM_ROLE=merge CGRADE_SLURM_ARRAY=${array%%;*} sbatch --parsable --export=ALL \
        --job-name=cgrade-merge --dependency="afterany:${array%%;*}" \
        --output="$out.shards/merge.log" \
        "$0" "$shards" "$out" "$@"
    ;;
shard)
    "$cgrade" grade "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "$SLURM_CPUS_PER_TASK" \
        --out "$out.shards/$SLURM_ARRAY_TASK_ID"
    # So that a shard from an earlier run is never merged in place of one that failed.
    echo "$SLURM_ARRAY_JOB_ID" >"$out.shards/$SLURM_ARRAY_TASK_ID.done"
    ;;
merge)
    set --
    for shard in $(seq "$shards"); do
        if [ "$(cat "$out.shards/$shard.done" 2>/dev/null)" != "$CGRADE_SLURM_ARRAY" ]; then
            echo "shard $shard did not finish; see $out.shards/$shard.log" >&2
            exit 3
        fi
        set -- "$@" "$out.shards/$shard"
    done
    exec "$cgrade" merge "$@" --out "$out"
    ;;
esac
