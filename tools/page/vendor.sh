#!/bin/sh
# Fills a folder with the libraries that the page loads, as released and with their licences.
# The page has no build step and no CDN, so they ship in the wheel.
set -eu
from="$(dirname "$0")/node_modules"
to="$1"

rm -rf "$to"
mkdir -p "$to/uqr" "$to/noble-hashes"

cp "$from/uqr/LICENSE" "$to/uqr/"
cp "$from/uqr/dist/index.mjs" "$to/uqr/index.js"
echo 'export * from "uqr";' > "$to/uqr/index.d.ts"

for file in LICENSE hmac.js sha2.js utils.js _md.js _u64.js; do
  cp "$from/@noble/hashes/$file" "$to/noble-hashes/"
done
for module in hmac sha2 utils; do
  echo "export * from \"@noble/hashes/$module.js\";" > "$to/noble-hashes/$module.d.ts"
done
