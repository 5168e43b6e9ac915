// Delete a correction of the themes, if it is the latest.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate
MATCH (debate)<-[:CORRECTS]-(correction)
WITH debate, correction ORDER BY correction.number DESC LIMIT 1
WITH debate, correction WHERE correction.number = $number
SET debate.edition = debate.edition + 1
DETACH DELETE correction
RETURN debate.edition AS edition
