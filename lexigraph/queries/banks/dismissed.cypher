// Those of some problems that were dismissed.
UNWIND $ids AS id
MATCH (:Dismissal {problem_id: id})
RETURN id
