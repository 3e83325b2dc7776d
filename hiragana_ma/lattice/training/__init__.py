"""Training a lattice model from a dictionary and labelled text. `trainer` has the steps in order."""
