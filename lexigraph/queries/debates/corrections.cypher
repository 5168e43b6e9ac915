// A moderator's corrections of the themes, the latest first.
MATCH (:Debate {name: $name})<-[:CORRECTS]-(correction)
RETURN correction.number AS number, correction.kind AS kind, correction.labels AS labels
ORDER BY number DESC
