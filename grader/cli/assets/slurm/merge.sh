#!/bin/sh
# Joins the shares that finished, and names the rest. Arguments: GRADER SHARES_FOLDER COUNT DIR.
grader=$1 shares=$2 count=$3 results=$4
set --
status=0
for index in $(seq "$count"); do
    share=$shares/$index-of-$count
    if [ -f "$share.done" ]; then
        set -- "$@" "$share"
    else
        printf '%s\n' "Share $index/$count was lost: see $share.log." \
            "To mark it alone, run the same command with --only $index." >&2
        status=3
    fi
done
if [ $# -gt 0 ]; then
    "$grader" merge "$@" -o "$results" || exit
fi
exit $status
