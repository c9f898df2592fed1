"""The page's German catalogs, as Node reads them."""

import json
import subprocess
from functools import cache

from stammtisch.api.pages import TABLE

# Through a data URL, since Node takes a .js file outside a package for CommonJS.
READ = """
import { readFileSync } from "node:fs";
const read = (path) => import(`data:text/javascript;base64,${readFileSync(path).toString("base64")}`);
const modules = await Promise.all(process.argv.slice(1).map(read));
console.log(JSON.stringify(modules.map((module) => Object.assign({}, ...Object.values(module)))));
"""


@cache
def catalog_files():
    """From each file's path to its entries."""
    paths = sorted(path for path in TABLE.glob("**/de/*.js") if path.name != "index.js")
    output = subprocess.check_output(["node", "--input-type=module", "--eval", READ, *paths])
    return dict(zip(paths, json.loads(output), strict=True))


def in_german(english):
    """The shared catalog's word goes before a game's."""
    shared_first = sorted(catalog_files().items(), key=lambda item: item[0].is_relative_to(TABLE / "games"))
    return next(entries[english] for _, entries in shared_first if english in entries)
