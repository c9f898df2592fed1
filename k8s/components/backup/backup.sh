#!/bin/sh
# Exports the games into the current folder, checks the file, and only then drops all but the newest seven.
set -eu
KEEP=7

# As process 1 the shell would ignore SIGTERM, and it runs a trap only while it is in `wait`.
trap 'exit 143' TERM
run() {
    "$@" &
    wait $!
}

# What a killed run has left. A run that was started by hand may be writing the newer files.
find . -maxdepth 1 -type f -name '.*new-*' -mmin +360 -delete

name=games-$(date -u +%Y-%m-%dT%H%M%SZ).jsonl.gz
trap 'rm -f ".new-$name" ".new-$name.check"' EXIT
run stammtisch export ".new-$name"
run stammtisch import --check ".new-$name" > ".new-$name.check"

# An empty file is worth no backup that has games.
if grep -q 'with 0 games' ".new-$name.check"; then
    echo "The store has no games, so nothing is added and the earlier backups stay."
    exit
fi

mv ".new-$name" "$name"
sync .
printf '%s\n' games-*.jsonl.gz | head -n "-$KEEP" | xargs -r rm --
echo "$name is whole."
