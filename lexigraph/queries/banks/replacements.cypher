// The texts that were accepted in a bank, by their option's key.
MATCH (:Bank {bank_key: $name})<-[:APPLIES_TO]-(replacement:Replacement)
RETURN replacement.option_key AS key, replacement.text AS text
