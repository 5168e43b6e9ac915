// Store programs with their trees. An edge is the places of two nodes in the list, and a position.
MATCH (grammar:Grammar {parser_name: $parser})
WITH grammar, COLLECT { MATCH (grammar)-[:HAS_PREDICATE]->(predicate) RETURN predicate } AS predicates
UNWIND $programs AS row
MERGE (program:Program {program_key: row.key})
SET program += row.properties, program.stored_at = datetime()
WITH grammar, predicates, program, row WHERE NOT (program)-[:ROOT]->()
CREATE (grammar)-[:HAS_PROGRAM]->(program)
SET program.words = row.words // once, like the anchors that point into them
WITH predicates, program, row
CALL (predicates, row) {
  UNWIND row.nodes AS properties
  CREATE (node:AstNode) SET node = properties
  FOREACH (predicate IN [each IN predicates WHERE each.signature = properties.signature] |
    CREATE (node)-[:APPLIES]->(predicate))
  RETURN collect(node) AS nodes
}
WITH program, row, nodes, nodes[0] AS root
CREATE (program)-[:ROOT]->(root)
WITH row, nodes
UNWIND row.arguments AS edge
WITH nodes[edge[0]] AS parent, nodes[edge[1]] AS child, edge[2] AS position
CREATE (parent)-[:ARGUMENT {position: position}]->(child)
