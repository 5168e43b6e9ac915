// Create or update a bank and its file. Setting the stamp locks it against other writers.
MERGE (bank:Bank {bank_key: $name})
SET bank += $about, bank.name = $name, bank.stamp = randomUUID(), bank.updated_at = datetime()
MERGE (file:BankFile)-[:FILE_OF]->(bank)
SET file = $file
