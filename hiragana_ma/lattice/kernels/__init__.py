"""The compiled path from code points to the best words. docs/lattice.md explains the scores.

A line is read, its boundaries are guessed from character n-grams, and the words that those guesses
leave plausible are searched with a beam.
"""
