"""REST, GraphQL, OpenAPI, pages and guards, all derived from the registry."""
