"""A reader for each format, by source. Each opens by saying what it keeps and what it drops."""
