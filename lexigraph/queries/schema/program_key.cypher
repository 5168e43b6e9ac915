// A question that is parsed twice into the same program is stored once.
CREATE CONSTRAINT lexigraph_program_key IF NOT EXISTS FOR (program:Program) REQUIRE program.program_key IS UNIQUE
