// Add or replace contributions with their vectors. Each takes the next revision; no row comes back if the debate is gone, full or closed.
CYPHER replan=skip
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate, debate.revision AS before, COUNT { (debate)<-[:IN_DEBATE]-() } AS size
WHERE debate.uid = $uid
CALL () {
  UNWIND $rows AS row
  OPTIONAL MATCH (stored:Contribution {key: $uid + row.id}) USING INDEX stored:Contribution(key)
  WITH row, stored IS NULL AS is_new
  WHERE is_new = coalesce(row.if_new, is_new)
  RETURN collect(row) AS rows, count(CASE WHEN is_new THEN 1 END) AS new
}
WITH debate, before, rows
WHERE new = 0 OR (size + new <= $most AND NOT ($posted AND coalesce(debate.closed, false)))
SET debate.revision = before + size(rows), debate.layout = debate.layout + toInteger($reordered)
WITH debate, before, rows
CALL () {
  UNWIND $late AS row
  MATCH (earlier:Contribution {key: $uid + row.id}) USING INDEX earlier:Contribution(key)
  WHERE earlier.text = row.text
  SET earlier.encoding = row.encoding
}
CALL (debate, before, rows) {
  UNWIND range(0, size(rows) - 1) AS number
  WITH rows[number] AS row, before + number + 1 AS change
  MERGE (contribution:Contribution {key: $uid + row.id})
  WITH row, change, contribution, contribution.id IS NULL AS added,
       all(field IN keys(row.given) WHERE coalesce(contribution[field] = row.given[field], false)) AS same,
       [(contribution)-[:HAS_TERM]->(term)
        WHERE term.lang <> $lang OR NOT term.name IN [entry IN row.terms | entry[0]] | elementId(term)] AS dropped
  FOREACH (_ IN CASE WHEN added THEN [1] ELSE [] END |
    CREATE (contribution)-[:IN_DEBATE]->(debate)
    SET contribution.id = row.id, contribution.debate = $uid, contribution.hidden = false,
        contribution.position = $first_posted + change, contribution.created_at = $now)
  SET contribution += row.given, contribution += row.derived, contribution.change = change
  FOREACH (old IN [(contribution)-[edge:HAS_TERM]->() | edge] | DELETE old)
  FOREACH (entry IN row.terms |
    MERGE (term:Term {name: entry[0], lang: $lang})
    ON CREATE SET term.key = entry[1]
    CREATE (contribution)-[:HAS_TERM {weight: entry[2]}]->(term))
  RETURN count(CASE WHEN added THEN 1 END) AS added, count(CASE WHEN same THEN 1 END) AS unchanged,
         collect(CASE WHEN contribution.hidden THEN row.id END) AS hidden,
         collect(dropped) AS dropped
}
RETURN size(rows) AS written, added, unchanged, hidden, dropped,
       debate {.name, .uid, .lang, .lang_detected, .method, .file, .revision, .layout, .themes_stamp,
               edition: coalesce(debate.edition, 0), closed: coalesce(debate.closed, false),
               stop_words: coalesce(debate.stop_words, []),
               size: COUNT { (debate)<-[:IN_DEBATE]-() },
               graph_version: COLLECT { MATCH (store:LexigraphStore) RETURN store.version }[0]} AS state
