// Delete a parser's programs of some origins, with their trees.
MATCH (:Grammar {parser_name: $parser})-[:HAS_PROGRAM]->(program:Program)
WHERE program.origin IN $origins
CALL (program) {
  MATCH (program)-[:ROOT|ARGUMENT*0..]->(node)
  DETACH DELETE node
} IN TRANSACTIONS OF 500 ROWS
