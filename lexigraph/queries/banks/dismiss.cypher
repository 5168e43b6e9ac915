// Dismiss a problem in every bank that has it.
MATCH (bank:Bank)<-[:IN_BANK]-(question:Question)
WHERE bank.bank_key IS NOT NULL AND $id IN question.problem_ids
WITH DISTINCT bank
MERGE (dismissal:Dismissal {problem_id: $id})
ON CREATE SET dismissal.made_at = datetime()
MERGE (dismissal)-[:APPLIES_TO]->(bank)
RETURN bank.name AS name
