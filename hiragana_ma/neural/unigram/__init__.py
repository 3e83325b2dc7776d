"""The character unigram tagger of Tolmachev, Kawahara and Kurohashi (2019), for Jumandic's tags."""
