"""A debate in memory: who is close to whom, its themes and its map."""
