// Every bank, the last changed first.
MATCH (bank:Bank) WHERE bank.bank_key IS NOT NULL
RETURN bank.name AS name, bank.filename AS filename, bank.format AS format, bank.lang AS lang,
       COUNT { (bank)<-[:IN_BANK]-() } AS questions, toString(bank.updated_at) AS updated_at,
       bank.stamp AS stamp
ORDER BY bank.updated_at DESC
