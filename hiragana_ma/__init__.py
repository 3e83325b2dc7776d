"""Morphological analysis of Japanese written in hiragana."""
