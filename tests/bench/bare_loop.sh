#!/usr/bin/env bash
# usage: bare_loop.sh INPUTS SOURCE
# The baseline for one answer: compiles it, and pipes each input to it. No sandbox, no comparing.
inputs=$1 source=$2
if [[ $source != *.py && $source != *.js ]]; then
    built=$(mktemp -d)
    trap 'rm -rf "$built"' EXIT
fi

# The SDK's compiler, run directly: `dotnet build` would take several times as long.
compile_for_dotnet() {
    local libraries=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)
    local runtimes=("$DOTNET_ROOT"/shared/Microsoft.NETCore.App/*)
    printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}' \
        "${runtimes[0]##*/}" >"$built/main.runtimeconfig.json"
    "$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nostdlib \
        "${libraries[@]/#/-r:}" -out:"$built/main.dll" "$source"
}

case $source in
*.py) program=(python3 "$source") ;;
*.cpp) g++ -w "$source" -o "$built/main" && program=("$built/main") ;;
*.js) program=(node "$source") ;;
*.cs)
    if [[ -n $DOTNET_ROOT ]]; then
        compile_for_dotnet && program=("$DOTNET_ROOT/dotnet" "$built/main.dll")
    else
        mcs "$source" -out:"$built/main.exe" && program=(mono "$built/main.exe")
    fi
    ;;
*.java) javac -d "$built" "$source" && program=(java -cp "$built" "$(basename "$source" .java)") ;;
esac >/dev/null 2>&1 || { echo "$source"; exit 0; }

# A game may ask for ever once its input has ended: the limit on its output stops it.
ulimit -f 64 -t 2 -c 0
export DOTNET_EnableWriteXorExecute=0 # Otherwise .NET maps a file, which that limit forbids.
for input in "$inputs"/*; do
    "${program[@]}" <"$input" >"$SCRATCH/$$.out" 2>&1
done 2>/dev/null
exit 0
