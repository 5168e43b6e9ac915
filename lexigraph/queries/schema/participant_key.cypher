// A participant's key is the debate's uid followed by the digest of their secret.
CREATE CONSTRAINT lexigraph_participant IF NOT EXISTS FOR (participant:Participant) REQUIRE participant.key IS UNIQUE
