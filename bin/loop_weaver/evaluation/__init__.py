"""How far predictions can be trusted: their figures against measured loops."""
