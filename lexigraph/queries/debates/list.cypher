// Every debate, with its size.
MATCH (debate:Debate) WHERE debate.lang_detected IS NOT NULL
RETURN debate.name AS name, debate.lang AS lang, debate.method AS method,
       COUNT { (debate)<-[:IN_DEBATE]-() } AS size
ORDER BY name
