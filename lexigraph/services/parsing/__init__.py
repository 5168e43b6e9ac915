"""Semantic parsing: questions to typed trees, and trees to answers."""
