// This copy of the document has example receipts that this server signed, so they work here.
SwaggerUIBundle({
  url: "/docs/openapi.json",
  dom_id: "#api",
  validatorUrl: null,
  tryItOutEnabled: true,
  deepLinking: true,
  filter: true,
  defaultModelsExpandDepth: 0,
});
