"""What every layer shares: models, limited fields, errors and the work budget."""
