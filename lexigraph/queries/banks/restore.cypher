// Take back a dismissal.
MATCH (dismissal:Dismissal {problem_id: $id})
DETACH DELETE dismissal
RETURN true AS restored
