// Lock a bank for a change, and say whether it is still as it was read.
MATCH (bank:Bank {bank_key: $name})
SET bank.updated_at = datetime()
WITH bank WHERE bank.stamp = $stamp
SET bank.stamp = randomUUID()
RETURN bank.stamp AS stamp
