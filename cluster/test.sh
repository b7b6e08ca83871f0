#!/bin/sh
# usage: cluster/test.sh CGRADE, as root, from the repository's root
#
# Runs both recipes on the samples, and requires the reports that one run gives. Slurm runs as one
# node in namespaces of its own: it has only a loopback, and ends when this script does.
set -eu
CGRADE=$(realpath "$1")
export CGRADE

if [ $$ -ne 1 ]; then
    exec timeout 600 unshare --net --uts --pid --mount-proc --fork --kill-child "$0" "$CGRADE"
fi
ip link set lo up
# Slurm's look-ups find no IPv4 at all where 127.0.0.1 is the only address.
ip address add 127.0.0.2/8 dev lo
hostname localhost

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
export SLURM_CONF="$work/slurm.conf" XDG_CACHE_HOME="$work/cache" PARALLEL_HOME="$work"

slurm_start() {
    mkdir "$work/state" "$work/spool"
    mungekey --create --keyfile "$work/munge.key"
    munged --force --key-file "$work/munge.key" --socket "$work/munge" --pid-file "$work/munge.pid" \
        --log-file "$work/munge.log" --seed-file "$work/munge.seed"
    cat >"$SLURM_CONF" <<CONF
ClusterName=cgrade
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
CONF
    slurmctld
    slurmd
}

# Polls a command for a few minutes.
await() {
    deadline=$(($(date +%s) + 200))
    while [ "$(date +%s)" -lt "$deadline" ]; do
        "$@" && return
        sleep 1
    done
    tail "$work"/*.log "$work"/*.shards/*.log >&2
    return 1
}

node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

same_as_one_run() {
    diff -r --exclude=.cgrade "$work/whole" "$work/$1"
    echo "$1: the merged reports are those of one run"
}

"$CGRADE" grade submissions --no-cache --out "$work/whole" >/dev/null

cluster/parallel-grade.sh 3 "$work/parallel" submissions --no-cache >/dev/null
same_as_one_run parallel

slurm_start
await node_is_idle
CORES=1 cluster/slurm-grade.sh 3 "$work/slurm" submissions --no-cache >/dev/null
await queue_is_empty
same_as_one_run slurm
echo "2 passed, 0 failed"
