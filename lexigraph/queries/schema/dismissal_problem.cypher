// A problem is dismissed once, for every bank that has its question.
CREATE CONSTRAINT lexigraph_dismissal IF NOT EXISTS FOR (dismissal:Dismissal) REQUIRE dismissal.problem_id IS UNIQUE
