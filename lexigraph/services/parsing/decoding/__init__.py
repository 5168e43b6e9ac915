"""From the scores of a sentence to its best well-typed tree."""
