"""Geobase, the facts about the United States that GeoQuery's questions ask for."""
