"""Standing in for MeCab, fugashi and spaCy's tokenizer, and giving tokens to pandas."""
