// There is one node that describes the store.
CREATE CONSTRAINT lexigraph_store IF NOT EXISTS FOR (store:LexigraphStore) REQUIRE store.name IS UNIQUE
