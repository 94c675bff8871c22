#!/bin/sh
# One task of the job array. Arguments: GRADER SHARES_FOLDER COUNT, and those of `grader mark`.
grader=$1 share=$2/$SLURM_ARRAY_TASK_ID-of-$3 count=$3
shift 3
# Only a run that reaches its end draws results.json. An earlier run may have left one.
rm -f "$share.done" "$share/results.json"
"$grader" mark -o "$share" --shard "$SLURM_ARRAY_TASK_ID/$count" -j "${SLURM_CPUS_PER_TASK:-1}" "$@"
status=$?
# With status 3 it may have recorded all but a few students, whom the merge names.
if [ $status = 0 ] || { [ $status = 3 ] && [ -f "$share/results.json" ]; }; then
    : >"$share.done"
fi
exit $status
