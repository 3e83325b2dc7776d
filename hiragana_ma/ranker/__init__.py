"""A sparse log-linear ranker, which chooses readings, spaces and spellings."""
