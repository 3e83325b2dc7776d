"""The default analyzer: a word lattice, searched by Numba kernels."""
