"""The user's own relations: from a table, from Python objects, or a few at a time."""
