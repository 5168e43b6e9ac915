// A collection is known by its name, under a property that no other application's Collection has.
CREATE CONSTRAINT lexigraph_collection IF NOT EXISTS FOR (collection:Collection) REQUIRE collection.lexigraph_name IS UNIQUE
