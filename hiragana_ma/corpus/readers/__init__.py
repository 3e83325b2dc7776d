"""One module a format, each with `read(source, encoding)`, and the helpers that they share."""
