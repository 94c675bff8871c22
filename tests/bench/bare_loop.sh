#!/usr/bin/env bash
# usage: bare_loop.sh INPUTS SOURCE
# The baseline for one answer: compiles it, and pipes each input to it. No sandbox, no comparing.
inputs=$1 source=$2
if [[ $source != *.py ]]; then
    built=$(mktemp -d)
    trap 'rm -rf "$built"' EXIT
fi
case $source in
*.py) program=(python3 "$source") ;;
*.cpp) g++ -w "$source" -o "$built/main" && program=("$built/main") ;;
*.cs) mcs "$source" -out:"$built/main.exe" && program=(mono "$built/main.exe") ;;
*.java) javac -d "$built" "$source" && program=(java -cp "$built" "$(basename "$source" .java)") ;;
esac >/dev/null 2>&1 || { echo "$source"; exit 0; }

# A game may ask for ever once its input has ended: the limit on its output stops it.
ulimit -f 64 -t 2 -c 0
for input in "$inputs"/*; do
    "${program[@]}" <"$input" >"$SCRATCH/$$.out" 2>&1
done 2>/dev/null
exit 0
