// Delete contributions, which starts a new layout, and give the terms that they pointed to.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()
WITH debate WHERE debate.uid = $uid
SET debate.layout = debate.layout + 1, debate.revision = debate.revision + 1
WITH debate
UNWIND $ids AS id
MATCH (contribution:Contribution {key: $uid + id})
WITH contribution, [(contribution)-[:HAS_TERM]->(term) | elementId(term)] AS terms
DETACH DELETE contribution
RETURN terms
