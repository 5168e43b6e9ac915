"""Readers, one a format, and the pipeline that takes their records into the graph."""
