// One round of the search for paths: the best step from each route's last node to each neighbour.
UNWIND range(0, size($ids) - 1) AS route
MATCH (near:Neighbourhood {of: $ids[route]}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
WITH route, near.ids AS ids, near.types AS types, near.weights AS weights, near.strengths AS strengths
UNWIND range(0, size(ids) - 1) AS i
WITH route, ids[i] AS id, types[i] AS type, weights[i] AS weight, strengths[i] AS strength,
     coalesce($rules[types[i]], $other_rule) AS rule
WHERE weight < 0 OR rule.trust > 0
WITH route, id, type, weight, strength, coalesce(rule.claim, type) AS claim,
     rule.trust * weight / (abs(weight) + $fair_weight)
     / CASE id WHEN $goals[route] THEN 1 ELSE (1 + strength / $hub_strength) ^ rule.damping END AS value
WHERE weight < 0 OR value >= $least[route]
WITH route, id, max(strength) AS strength,
     collect(CASE WHEN weight < 0 THEN claim END) AS denied,
     collect(CASE WHEN weight > 0 THEN [value, claim, type, weight] END) AS links
WITH route, id, strength, [link IN links WHERE NOT link[1] IN denied] AS links
WHERE links <> []
WITH route, id, strength, reduce(best = links[0], link IN links | CASE WHEN link > best THEN link ELSE best END) AS best,
     reduce(total = 0, link IN links | total + link[0]) AS total
// Other relations between the same two nodes back the best one up.
RETURN route, collect(id) AS ids, collect(best[2]) AS types, collect(best[3]) AS weights, collect(strength) AS strengths,
       collect(best[0] * (1 + $backing * (1 - best[0]) * (1 - best[0] / total))) AS values
