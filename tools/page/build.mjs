// Bundles the page into the folder that is named. The result is committed, so that serving it needs no Node.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const OLDEST_BROWSERS = ["chrome108", "firefox121", "safari16"];
const LIBRARIES = ["uqr", "@noble/hashes"];

const [out] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [web, rulesets] = ["web", "rulesets"].map((name) => here(`../../service/stammtisch/${name}`));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => name.replaceAll("\\", "/"));

/** By its address below /table/, where each file is kept. */
const files = new Map([
  ...filesIn(web)
    .filter((name) => name !== "notifier.js" && !name.startsWith("built/"))
    .sort()
    .map((name) => [name, join(web, name)]),
  ...filesIn(rulesets)
    .filter((name) => name.includes("/page/"))
    .sort()
    .map((name) => [`games/${name.replace("/page/", "/")}`, join(rulesets, name)]),
]);
const named = (ending) => [...files.keys()].filter((name) => name.endsWith(ending));

/** Modules import each other by their addresses. */
const asServed = {
  name: "as-served",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, importer, namespace, kind }) => {
      if (namespace === "file" && importer.includes("node_modules")) return;
      const name = posix.join(namespace === "table" ? posix.dirname(importer) : "", path);
      return kind === "url-token" ? { path: `../${name}`, external: true } : { path: name, namespace: "table" };
    });
    bundler.onLoad({ filter: /./, namespace: "table" }, ({ path }) => ({
      contents:
        path === "served.js"
          ? "export const { FOLDERS, LANGUAGES, WORDS, SIGNS } = SERVED;"
          : readFileSync(files.get(path)),
      loader: path.endsWith(".css") ? "css" : "js",
      resolveDir: here("."),
    }));
  },
};

const bundle = (name, loader, lines) =>
  build({
    stdin: { contents: lines.join("\n"), loader, resolveDir: here(".") },
    outfile: join(out, name),
    plugins: [asServed],
    target: OLDEST_BROWSERS,
    ...{ bundle: true, minify: true, format: "esm", charset: "utf8", legalComments: "none" },
  });

async function exportsOf(name) {
  const stdin = { contents: readFileSync(files.get(name)) };
  const { metafile } = await build({ stdin, format: "esm", write: false, metafile: true });
  return [name, Object.values(metafile.outputs)[0].exports];
}

const scripts = named(".js");
const sheets = named(".css").filter((name) => name === "style/index.css" || /^games\/(?!fallback)/.test(name));
mkdirSync(out, { recursive: true });
await bundle("page.js", "js", [
  'import { start } from "./main.js";',
  ...scripts.map((name, at) => `import * as module${at} from "./${name}";`),
  `start((globalThis.stammtischModules = { ${scripts.map((name, at) => `"${name}": module${at}`)} }));`,
]);
await bundle(
  "page.css",
  "css",
  sheets.map((name) => `@import "./${name}";`),
);
const exported = Object.fromEntries(await Promise.all(scripts.map(exportsOf)));
writeFileSync(join(out, "exports.json"), `${JSON.stringify(exported)}\n`);
const licences = LIBRARIES.map((name) => `${name}\n\n${readFileSync(here(`node_modules/${name}/LICENSE`))}`);
writeFileSync(join(out, "licences.txt"), licences.join("\n\n"));
