// Record a correction of the themes, unless the moderator changed something since they were read.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate WHERE debate.uid = $uid AND coalesce(debate.edition, 0) = $edition
SET debate.edition = $edition + 1
CREATE (correction:Correction {number: $edition + 1, kind: $kind, labels: $labels, themes: $themes})-[:CORRECTS]->(debate)
RETURN correction.number AS number
