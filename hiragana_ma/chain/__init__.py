"""From a config to trained models: stages, the text they learn from, and their checkpoints."""
