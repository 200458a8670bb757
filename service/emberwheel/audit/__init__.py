"""Keys, signed tokens, receipts and tickets."""
