"""The page's modules as the service addresses them, in a folder from which Node can load them."""

import json
import shutil
from pathlib import Path

from stammtisch.api import pages

LIBRARIES = Path(__file__).parents[2] / "tools/page/node_modules"


def copy_of_the_page(folder):
    shutil.copytree(pages.TABLE, folder, ignore=shutil.ignore_patterns("built"))
    for ruleset, own in pages.GAME_PAGES.items():
        shutil.copytree(own, folder / "games" / ruleset)
    exports = (f"export const {name} = {json.dumps(value)};\n" for name, value in pages.served().items())
    (folder / "served.js").write_text("".join(exports))
    (folder / "package.json").write_text('{"type": "module"}')  # Or Node takes .js files for CommonJS.
    (folder.parent / "node_modules").symlink_to(LIBRARIES)
    return folder
