"""Characters, normalization and sentence splitting. Imports nothing else from the package."""
