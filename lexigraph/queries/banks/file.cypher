// A bank's file as it was uploaded, with its course text.
MATCH (bank:Bank {bank_key: $name})<-[:FILE_OF]-(file:BankFile)
RETURN bank {.filename, .lang, .method, .stamp} AS bank, properties(file) AS file
