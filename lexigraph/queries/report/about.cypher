// A debate's question, and everyone whom it knows by name, whether they have a text to show or not.
MATCH (debate:Debate {name: $name})
RETURN debate.question AS question,
       COLLECT {
         MATCH (debate)<-[:IN_DEBATE|TAKES_PART_IN]-(part)
         WITH coalesce(part.author, part.pseudonym) AS name WHERE name IS NOT NULL
         RETURN DISTINCT name
       } AS names
