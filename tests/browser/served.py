"""The page as the service puts it together, in a folder from which Node can load it."""

import shutil

from flask import Flask

from stammtisch.api import pages


def copy_of_the_page(folder):
    shutil.copytree(pages.TABLE, folder)
    for ruleset, own in pages.GAME_PAGES.items():
        shutil.copytree(own, folder / "games" / ruleset)
    app = Flask(__name__)
    app.register_blueprint(pages.blueprint)
    for name in ("games/index.js", "text/vocabulary.js"):
        (folder / name).write_bytes(app.test_client().get(f"/table/{name}").data)
    (folder / "package.json").write_text('{"type": "module"}')  # Or Node takes .js files for CommonJS.
    return folder
