"""Users' files as documents, labelled pairs and lists of words."""
