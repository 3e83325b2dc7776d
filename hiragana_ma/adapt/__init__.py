"""Fitting a lattice model to a user's words, text and corrections. `adapt.learning` makes an adaptation."""
