"""Wordnets, and the files that add to Princeton WordNet 3.0."""
