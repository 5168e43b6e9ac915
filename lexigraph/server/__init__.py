"""The Neo4j that Lexigraph fetches, configures, starts and stops by itself."""
