"""Finds every template that the service can say. `python -m tests.words.source pl` prints what pl.po lacks."""

import ast
import functools
import sys
from pathlib import Path

from babel.messages.pofile import normalize

import stammtisch
from stammtisch.api import faults
from stammtisch.games.limits import TOO_MANY
from stammtisch.rules import RULESETS
from stammtisch.words import languages, vocabulary

PACKAGE = Path(stammtisch.__file__).parent
IN_ENGLISH_ONLY = ("cli/", "table/library.py", "table/arguments.py")  # They answer no request.
# By what is called, the place of the template among its arguments.
TEMPLATE_AT = {"Phrase": 0, "Sentence": 0, "ValidationError": 0, "Refusal": 1, "BrokenRule": 1, "IllegalMove": 1}
TEMPLATE_AT |= {"matching": 1}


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


@functools.cache
def in_the_code():
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        if not (name := path.relative_to(PACKAGE)).as_posix().startswith(IN_ENGLISH_ONLY):
            found += [(f"{name}:{value.lineno}", value, call) for value, call in said_in(path.read_bytes())]
    return found


def is_literal(value):
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def templates():
    literals = [value.value for _, value, _ in in_the_code() if is_literal(value)]
    terms = [term for rules in RULESETS.values() for term in (rules.title, *rules.moves)]
    libraries = (*faults.WITH_VALUES, *faults.OF_MARSHMALLOW, *faults.OF_THE_JSON_DECODER)
    return list(dict.fromkeys([*vocabulary.TEMPLATES, *terms, *literals, *TOO_MANY.values(), *libraries]))


def missing_in(language):
    return [template for template in templates() if not language or ("", template) not in language.translations]


if __name__ == "__main__":
    for template in missing_in(languages.find(sys.argv[1])):
        print(f'msgid {normalize(template, width=0)}\nmsgstr ""\n')
