#!/bin/sh
# One task of the job array. Arguments: GRADER SHARES_FOLDER COUNT, and those of `grader mark`.
grader=$1 share=$2/$SLURM_ARRAY_TASK_ID-of-$3 count=$3
shift 3
"$grader" mark -o "$share" --shard "$SLURM_ARRAY_TASK_ID/$count" -j "${SLURM_CPUS_PER_TASK:-1}" "$@"
status=$?
# With status 3 it may have recorded all but a few students, whom the merge names.
if [ $status = 0 ] || { [ $status = 3 ] && [ -f "$share/marks.db" ]; }; then
    : >"$share.done"
fi
exit $status
