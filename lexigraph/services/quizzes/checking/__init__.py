"""Finds the options that give themselves away, or that may be right too."""
