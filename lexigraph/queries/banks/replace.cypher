// Record the text that replaces an option, or forget it if the text is null.
MATCH (bank:Bank {bank_key: $name})
MERGE (replacement:Replacement {option_key: $key})-[:APPLIES_TO]->(bank)
SET replacement.text = $text
WITH replacement WHERE $text IS NULL
DETACH DELETE replacement
