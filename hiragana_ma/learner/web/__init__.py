"""The local page, and its JSON endpoints. They need the `web` extra."""
