// A question bank is known by its name, under a property that other programs' nodes do not have.
CREATE CONSTRAINT lexigraph_bank IF NOT EXISTS FOR (bank:Bank) REQUIRE bank.bank_key IS UNIQUE
