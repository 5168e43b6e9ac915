// Delete a parser's grammar.
MATCH (:Grammar {parser_name: $parser})-[:HAS_PREDICATE*0..1]->(node)
DETACH DELETE node
