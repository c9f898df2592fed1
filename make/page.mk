.PHONY: page lint-page format-page

PAGE := service/stammtisch/web
PAGE_TOOLS := tools/page/node_modules
BIOME := $(PAGE_TOOLS)/.bin/biome check --config-path tools/page --error-on-warnings
OWN_FILES := $(filter-out $(PAGE)/built,$(wildcard $(PAGE)/* service/stammtisch/rulesets/*/page))

lint: lint-page
format: format-page

page: $(PAGE_TOOLS)/.installed ## Bundle the page, after any change to its scripts or styles (needs node)
	node tools/page/build.mjs $(PAGE)/built

lint-page: $(PAGE_TOOLS)/.installed build/page/openapi.d.ts ## Lint the page, and check its types and its bundle (needs node)
	$(BIOME) $(OWN_FILES)
	$(PAGE_TOOLS)/.bin/tsc --project tools/page
	node tools/page/build.mjs build/page/built
	@diff -rq build/page/built $(PAGE)/built || { echo "Stale: run make page" >&2; exit 1; }

format-page: $(PAGE_TOOLS)/.installed
	$(BIOME) --write $(OWN_FILES)
	node tools/page/build.mjs $(PAGE)/built

build/page/openapi.d.ts: openapi/openapi.json $(PAGE_TOOLS)/.installed
	$(PAGE_TOOLS)/.bin/openapi-typescript $< --root-types --root-types-no-schema-prefix --output $@
