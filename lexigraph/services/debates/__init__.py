"""Debates: stored contributions, their neighbours and their themes."""
