// Tie to a bank the dismissals of its problems, so that they outlive the bank where they were made.
MATCH (bank:Bank {bank_key: $name})
UNWIND $ids AS id
MATCH (dismissal:Dismissal {problem_id: id})
MERGE (dismissal)-[:APPLIES_TO]->(bank)
