"""The Bi-LSTM-CRF and its training loop. Nothing here needs MeCab."""
