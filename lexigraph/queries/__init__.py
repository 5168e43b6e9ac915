"""The connection to Neo4j, the schema, and every Cypher statement, by subject."""
