// Without validatorUrl: null, Swagger UI would send the document's address to an outside validator.
const url = new URL("../openapi.json", document.currentScript.src).pathname;
SwaggerUIBundle({ url, dom_id: "#reference", deepLinking: true, validatorUrl: null });
