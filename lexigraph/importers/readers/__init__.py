"""One reader a format. Each opens by saying what it keeps and what it drops."""
