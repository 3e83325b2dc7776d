"""Jumandic, the standard of JUMAN and of Kyoto University's corpora: its grammar and its dictionary."""
