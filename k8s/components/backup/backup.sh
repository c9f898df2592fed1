#!/bin/sh
# Exports the games into the current folder, checks the file, and only then drops all but the newest seven.
set -eu
KEEP=7

# What a killed run has left. A run that was started by hand may be writing the newer files.
find . -maxdepth 1 -type f -name '.*new-*' -mmin +360 -delete

name=games-$(date -u +%Y-%m-%dT%H%M%SZ).jsonl.gz
trap 'rm -f ".new-$name"' EXIT
stammtisch export ".new-$name"
checked=$(stammtisch import --check ".new-$name")

# An empty file is worth no backup that has games.
if echo "$checked" | grep -q 'with 0 games'; then
    echo "The store has no games, so nothing is added and the earlier backups stay."
    exit
fi

mv ".new-$name" "$name"
sync .
printf '%s\n' games-*.jsonl.gz | head -n "-$KEEP" | xargs -r rm --
echo "$name is whole."
