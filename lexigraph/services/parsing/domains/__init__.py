"""Domains: what each predicate means."""
