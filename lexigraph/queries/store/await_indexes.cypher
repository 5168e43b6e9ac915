// Wait until new indexes are filled.
CALL db.awaitIndexes(86400)
