# What the scripts that time whole commands share. It builds the program as TREE, unless that names one.
export LC_ALL=C
gnu_time=$(type -P time)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ -z "${TREE:-}" ]; then
  cargo build --quiet --release
  TREE=$PWD/target/release/zombie-dice
fi

# Prints the seconds and the kilobytes of one run. Each program keeps a cache of its own, which older commits find by XDG_CACHE_HOME.
once() {
  local program=$1 cache="$scratch/${1//\//-}" start end
  shift
  start=$EPOCHREALTIME
  ZOMBIE_DICE_CACHE=$cache XDG_CACHE_HOME=$cache "$gnu_time" -f %M -o "$scratch/memory" "$program" "$@" \
    < /dev/null > /dev/null 2> "$scratch/errors" || { cat "$scratch/errors" >&2; exit 1; }
  end=$EPOCHREALTIME
  awk -v start="$start" -v end="$end" '{ print end - start, $1 }' "$scratch/memory"
}

median() { sort -g "$1" | awk '{ rows[NR] = $0 } END { print rows[int((NR + 1) / 2)] }'; }
