// Prints, for each of the page's modules that is named, its uses of `t`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";

const ts = createRequire(new URL("../../tools/page/", import.meta.url))("typescript");

const literal = (node) => (node && ts.isStringLiteralLike(node) ? node.text : null);

/** The expression that a variable starts with. */
function initializer({ text, parent }) {
  for (let scope = parent; scope; scope = scope.parent) {
    const declared = (scope.statements ?? []).flatMap((statement) => statement.declarationList?.declarations ?? []);
    const found = declared.find(({ name }) => name.text === text);
    if (found) return found.initializer;
  }
}

/** Null if the names cannot be read off the code. */
function valueNames(given) {
  if (!given) return [];
  const values = (ts.isIdentifier(given) && initializer(given)) || given;
  const isPlain = ts.isObjectLiteralExpression(values) && values.properties.every(({ name }) => name);
  return isPlain ? values.properties.map(({ name }) => name.text) : null;
}

function read(path) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const found = { translator: null, uses: [] };
  const imported = (declaration) => resolve(dirname(path), declaration.moduleSpecifier.text);

  function visit(node) {
    const { parent } = node;
    if (ts.isIdentifier(node) && node.text === "t") {
      if (ts.isImportSpecifier(parent) && !parent.propertyName)
        found.translator = imported(parent.parent.parent.parent);
      else if (!(ts.isVariableDeclaration(parent) && parent.name === node)) {
        const [template, values] = ts.isCallExpression(parent) && parent.expression === node ? parent.arguments : [];
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        found.uses.push({ line, template: literal(template), values: valueNames(values) });
      }
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return found;
}

console.log(JSON.stringify(process.argv.slice(2).map(read)));
