#!/bin/bash
# Tests the GPUs of every node in the allocation, and merges the reports:
#
#   sbatch --nodes=64 --gpus-per-node=8 gpuvet-sweep.sbatch [gpuvet options]
#
# The results go to gpuvet-JOBID/ in the working directory, which the nodes must share. The job's
# exit status is the worst verdict. GPUVET names the command, if it is not on the PATH.
#
#SBATCH --job-name=gpuvet
#SBATCH --output=gpuvet-%j.out
#SBATCH --exclusive
#SBATCH --ntasks-per-node=1
#SBATCH --time=30
#SBATCH --no-kill
#SBATCH --no-requeue
set -u

export GPUVET=${GPUVET:-gpuvet}
export GPUVET_RESULTS=gpuvet-${SLURM_JOB_ID:?submit this script with sbatch}

# A mistake in the options is then said once, not by every node. The list must replace no report.
"$GPUVET" --list-tests "$@" --{json,junit,prometheus,html}=/dev/null >/dev/null || exit
mkdir -p "$GPUVET_RESULTS/nodes" || exit 3

# One node's failure must not end the others' tests.
# shellcheck disable=SC2016 # the variables are each node's own
srun --kill-on-bad-exit=0 --wait=0 --no-kill --export=ALL \
    --output="$GPUVET_RESULTS/nodes/%N.log" \
    sh -c 'exec "$GPUVET" --device visible "$@" --json "$GPUVET_RESULTS/nodes/$SLURMD_NODENAME.json"' \
    sh "$@"
tested=$?

# A missing report is asked for by name, so that its node counts as not tested.
reports=("$GPUVET_RESULTS/nodes")
for node in $(scontrol show hostnames "$SLURM_JOB_NODELIST"); do
    [ -e "$GPUVET_RESULTS/nodes/$node.json" ] || reports+=("$GPUVET_RESULTS/nodes/$node.json")
done
"$GPUVET" report --html "$GPUVET_RESULTS/fleet.html" --json "$GPUVET_RESULTS/fleet.json" \
    "${reports[@]}" || exit

if [ "$tested" -ne 0 ]; then
    echo "The reports pass, but a node ended with status $tested: see $GPUVET_RESULTS/nodes" >&2
    exit 3
fi
