"""The typed graph in its SQLite file: how it is stored, written, exported and forgotten."""
