"""Thin services: they turn text into terms, and query results into vectors and rankings."""
