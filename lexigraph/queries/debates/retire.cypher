// Take a debate out of use in one step. `purge` then deletes what it holds.
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
REMOVE debate:Debate, debate.uid, debate.key
SET debate:RemovedDebate
RETURN debate.name AS name
