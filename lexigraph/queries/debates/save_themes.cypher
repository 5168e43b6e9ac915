// Replace a debate's themes, unless it has changed since they were found.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = debate.updated_at  // takes the debate's lock
WITH debate WHERE debate.uid = $uid AND debate.revision = $revision AND coalesce(debate.edition, 0) = $edition
SET debate.themes_stamp = $stamp
FOREACH (old IN [(debate)<-[:THEME_OF]-(theme) | theme] | DETACH DELETE old)
WITH debate
UNWIND range(0, size($themes) - 1) AS number
WITH debate, number, $themes[number] AS found
CREATE (theme:Theme {id: found.id, label: found.label, rank: number + 1, size: size(found.members), terms: found.terms})-[:THEME_OF]->(debate)
WITH theme, found.members AS members
UNWIND range(0, size(members) - 1) AS rank
MATCH (contribution:Contribution {key: $uid + members[rank]})
CREATE (contribution)-[:IN_THEME {rank: rank + 1}]->(theme)
