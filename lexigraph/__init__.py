"""Lexigraph: how texts and words are related, and why."""
