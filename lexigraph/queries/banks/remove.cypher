// Delete a bank that has no more questions, with its file and the decisions that are its alone.
MATCH (bank:Bank {bank_key: $name})
FOREACH (own IN [(bank)<-[:FILE_OF|APPLIES_TO]-(node) WHERE COUNT { (node)-->() } = 1 | node] | DETACH DELETE own)
DETACH DELETE bank
RETURN true AS removed
