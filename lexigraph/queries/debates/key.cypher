// The key of the participants' link. `$key` becomes it if there is none yet, or to renew it.
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
SET debate.key = CASE WHEN $renew THEN $key ELSE coalesce(debate.key, $key) END
RETURN debate.key AS key
