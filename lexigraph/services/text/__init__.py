"""From a text to its terms, its vector and its similarity to another text."""
