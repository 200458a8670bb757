"""GraphQL: a Strawberry schema derived from the registry, and its endpoint."""
