// Replace the vectors of contributions whose text is still the one that they were made of.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate WHERE debate.uid = $uid AND debate.lang = $lang
UNWIND $rows AS row
MATCH (contribution:Contribution {key: $uid + row.id} WHERE contribution.text = row.text)
WITH row, contribution,
     [(contribution)-[:HAS_TERM]->(term)
      WHERE term.lang <> $lang OR NOT term.name IN [entry IN row.terms | entry[0]] | elementId(term)] AS dropped
SET contribution += row.derived
FOREACH (old IN [(contribution)-[edge:HAS_TERM]->() | edge] | DELETE old)
FOREACH (entry IN row.terms |
  MERGE (term:Term {name: entry[0], lang: $lang})
  ON CREATE SET term.key = entry[1]
  CREATE (contribution)-[:HAS_TERM {weight: entry[2]}]->(term))
RETURN dropped
