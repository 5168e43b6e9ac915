// How a debate's file was laid out; null if all its contributions were posted.
MATCH (debate:Debate {name: $name})
RETURN debate.origin AS origin
