extends: spectral:oas
rules:
  info-contact: off # Whoever runs a service is its contact.
  oas3-server-trailing-slash: off # The server is "/": the one that serves the document.
overrides:
  # It is for clients to narrow an event with. In a reply, a new variant would break them.
  - files: ["../../openapi/openapi.json#/components/schemas/KnownEvent"]
    rules:
      oas3-unused-component: off
  # They are the messages of streams, whose bodies are text.
  - files:
      - ../../openapi/openapi.json#/components/schemas/Update
      - ../../openapi/openapi.json#/components/schemas/GameUpdate
    rules:
      oas3-unused-component: off
  # An option in this example has a `type` and a `default`, so the rule takes it for a schema.
  - files: ["../../openapi/openapi.json#/paths/~1v1~1rulesets/get/responses/200/content/application~1json/examples"]
    rules:
      oas3-valid-schema-example: off
