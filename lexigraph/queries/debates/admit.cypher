// The debate that a link's key opens, and the pseudonym that a participant took in it.
CYPHER replan=skip
MATCH (debate:Debate {key: $key}) WHERE debate.lang_detected IS NOT NULL
RETURN debate.name AS name, debate.uid AS uid,
       COLLECT { MATCH (participant:Participant {key: debate.uid + $digest}) USING INDEX participant:Participant(key)
                 RETURN participant.pseudonym }[0] AS pseudonym
