"""Lexigraph beside its peers. See README.md."""
