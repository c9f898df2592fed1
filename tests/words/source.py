"""Finds the templates of the service and the page. `python -m tests.words.source pl` prints what each pl.po lacks."""

import ast
import functools
import re
import sys
from pathlib import Path

from babel.messages.pofile import normalize

import stammtisch
from stammtisch.api import faults
from stammtisch.games.limits import TOO_MANY
from stammtisch.rules import RULESETS, vocabulary
from stammtisch.rules.registry import folders
from stammtisch.table.replies.rulesets import described
from stammtisch.words import languages
from tests.words.libraries import OF_MARSHMALLOW, OF_THE_JSON_DECODER

PACKAGE = Path(stammtisch.__file__).parent
IN_ENGLISH_ONLY = ("cli/", "table/library.py", "table/arguments.py")  # They answer no request.
# By what is called, the place of the template among its arguments.
TEMPLATE_AT = {"Sentence": 0, "ValidationError": 0, "Refusal": 1, "BrokenRule": 1, "IllegalMove": 1}
TEMPLATE_AT |= {"matching": 1}
# tests/browser/test_catalogs.py holds this to what TypeScript's parser finds.
ON_THE_PAGE = re.compile(r"""\bt\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
SHARED = ""  # the owner of what is in no ruleset's folder


def _values(node, scope):
    """The expressions that a node may stand for, as far as the code around it shows."""
    match node:
        case ast.Name(name):
            assigned = [
                each.value
                for each in ast.walk(scope)
                if isinstance(each, ast.Assign) and any(getattr(target, "id", None) == name for target in each.targets)
            ]
            for value in assigned:
                yield from _values(value, ast.Pass())
        case ast.IfExp(body=one, orelse=other):
            yield from (*_values(one, scope), *_values(other, scope))
        case ast.Dict(values=items) | ast.List(elts=items):
            for item in items:
                yield from _values(item, scope)
        case ast.Call(func=ast.Attribute(attr="fromkeys"), args=[_, item]):
            yield from _values(item, scope)
        case ast.DictComp(value=item) | ast.ListComp(elt=item):
            yield from _values(item, scope)
        case _:
            yield node


def said_in(code):
    """Each expression that is used as a template, with the call that uses it."""
    tree = ast.parse(code)
    # The walk meets outer functions first, so the innermost wins.
    scopes = {node: each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) for node in ast.walk(each)}
    for node in ast.walk(tree):
        scope = scopes.get(node, tree)
        match node:
            case ast.Call(func=ast.Name(called) | ast.Attribute(attr=called), args=args):
                place = 0 if called == "invalid" else TEMPLATE_AT.get(called, len(args))
                for template in args[place : place + 1]:
                    yield from ((value, node) for value in _values(template, scope))
            case ast.Assign(targets=[ast.Subscript(ast.Name("faults"))], value=value):
                yield from ((each, None) for each in _values(value, scope))
            case ast.Return(value=ast.Dict() as value) if "faults" in scope.name:
                yield from ((each, None) for each in _values(value, scope))


def files(owner, pattern):
    paths = sorted(folders().get(owner, PACKAGE).rglob(pattern))
    return [path for path in paths if owner or not any(map(path.is_relative_to, folders().values()))]


@functools.cache
def _in_the_code_of(owner):
    english_only = [PACKAGE / name for name in IN_ENGLISH_ONLY]
    paths = [path for path in files(owner, "*.py") if not any(map(path.is_relative_to, english_only))]
    return [(f"{path}:{value.lineno}", value, call) for path in paths for value, call in said_in(path.read_bytes())]


def in_the_code():
    return [found for owner in (SHARED, *folders()) for found in _in_the_code_of(owner)]


def is_literal(value):
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


@functools.cache
def of_the_page(owner):
    scripts = [path.read_text(encoding="utf-8") for path in files(owner, "*.js") if path.parent.name != "built"]
    return [ast.literal_eval(text) for script in scripts for text in ON_THE_PAGE.findall(script)]


@functools.cache
def of_the_service(owner):
    literals = [value.value for _, value, _ in _in_the_code_of(owner) if is_literal(value)]
    if owner:
        rules, listed = RULESETS[owner], []
        described(rules, listed.append)
        options = [word.replace("_", " ") for option in rules.options for word in (option.name, *option.choices)]
        return [*listed, *rules.moves, *options, *literals]
    words = [*(word for form in vocabulary.WORDS.values() for word in form.values()), *"JQKA", "{seconds} s"]
    libraries = (*faults.WITH_VALUES, *OF_MARSHMALLOW, *OF_THE_JSON_DECODER)
    return [*words, *literals, *TOO_MANY.values(), *libraries]


def templates(owner):
    return list(dict.fromkeys([*of_the_service(owner), *of_the_page(owner)]))


def file_of(owner, tag):
    return folders().get(owner, PACKAGE / "words") / f"{tag.replace('-', '_')}.po"


def missing_in(tag):
    """By file. A ruleset's needs none of the shared templates."""
    catalogs = languages.catalogs(tag) if tag in languages.FILES else {}
    missing = {}
    for owner in (SHARED, *folders()):
        known = {*catalogs.get(owner, {}).get("", ()), *(templates(SHARED) if owner else ())}
        if lacking := [template for template in templates(owner) if template not in known]:
            missing[file_of(owner, tag)] = lacking
    return missing


if __name__ == "__main__":
    for file, lacking in missing_in(sys.argv[1].replace("_", "-")).items():
        print(f"# {file}\n")
        for template in lacking:
            print(f'msgid {normalize(template, width=0)}\nmsgstr ""\n')
