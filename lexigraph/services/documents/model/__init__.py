"""From texts to terms, topics and vectors."""
