.PHONY: lint-page format-page vendor-page

PAGE := service/stammtisch/web
PAGE_TOOLS := tools/page/node_modules
BIOME := $(PAGE_TOOLS)/.bin/biome check --config-path tools/page --error-on-warnings
OWN_FILES := $(filter-out $(PAGE)/vendor,$(wildcard $(PAGE)/* service/stammtisch/rulesets/*/page))

lint: lint-page
format: format-page

lint-page: $(PAGE_TOOLS)/.installed build/page/openapi.d.ts ## Lint the page, and check its types against the API (needs node)
	$(BIOME) $(OWN_FILES)
	$(PAGE_TOOLS)/.bin/tsc --project tools/page
	tools/page/vendor.sh build/page/vendor
	diff -r build/page/vendor $(PAGE)/vendor

format-page: $(PAGE_TOOLS)/.installed
	$(BIOME) --write $(OWN_FILES)

vendor-page: $(PAGE_TOOLS)/.installed ## Put the page's libraries in place, at the versions in tools/page/package-lock.json
	tools/page/vendor.sh $(PAGE)/vendor

build/page/openapi.d.ts: openapi/openapi.json $(PAGE_TOOLS)/.installed
	$(PAGE_TOOLS)/.bin/openapi-typescript $< --root-types --root-types-no-schema-prefix --output $@
