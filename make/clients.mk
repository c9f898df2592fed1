.PHONY: test-clients client-package

CLIENT_DIST := clients/javascript/dist

test-clients: $(VENV)/.test tools/page/node_modules/.installed redis ## Play with the JavaScript and Python clients through faults (needs node)
	$(BIN)/pytest -n 3 --dist worksteal tests/clients

# What `npm pack` runs in clients/javascript: the file that the service serves, with its types beside it.
client-package: build/page/openapi.d.ts
	rm -rf $(CLIENT_DIST)
	mkdir -p $(CLIENT_DIST)
	cp service/stammtisch/web/client.js build/page/openapi.d.ts LICENSE $(CLIENT_DIST)
	$(PAGE_TOOLS)/.bin/tsc $(CLIENT_DIST)/client.js --allowJs --checkJs --strict --declaration --emitDeclarationOnly \
		--target es2023 --module nodenext
