"""What is derived from a collection's documents to search them, kept in files that are mapped."""
