// Give a participant a pseudonym, unless another has it or they have one already.
MATCH (debate:Debate {name: $name})
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate WHERE debate.uid = $uid
  AND NOT EXISTS { (debate)<-[:TAKES_PART_IN]-(other WHERE other.folded = $folded AND other.key <> $uid + $digest) }
MERGE (participant:Participant {key: $uid + $digest})
ON CREATE SET participant.pseudonym = $pseudonym, participant.folded = $folded
MERGE (participant)-[:TAKES_PART_IN]->(debate)
RETURN participant.pseudonym AS pseudonym
