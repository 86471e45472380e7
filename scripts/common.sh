# shellcheck shell=bash
# Shared by the tournament scripts, which source it with their own arguments.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
suffix=
[[ $OSTYPE != msys && $OSTYPE != cygwin ]] || suffix=.exe

# Prints the comment at the top of the calling script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    echo
    echo "OPTIONS are those of \`fivefold tournament --help\`."
    echo "Set FIVEFOLD to the path of a built \`fivefold\` to use it in place of a release build."
}

die() {
    echo "error: $*" >&2
    exit 1
}

# Prints the path of the toolbox, building it first unless FIVEFOLD names one.
toolbox() {
    if [[ -z ${FIVEFOLD:-} ]]; then
        cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$target" >&2 || return
    fi
    echo "${FIVEFOLD:-$target/release/fivefold$suffix}"
}

for argument; do
    if [[ $argument == --help || $argument == -h ]]; then
        usage
        exit
    fi
done
