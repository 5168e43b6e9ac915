// One round of spreading activation: what the firing nodes pass to their neighbours, or take from them.
UNWIND range(0, size($ids) - 1) AS firing
MATCH (near:Neighbourhood {of: $ids[firing]}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
WITH firing, near.ids AS ids, near.types AS types, near.weights AS weights, near.strengths AS strengths
UNWIND range(0, size(ids) - 1) AS i
WITH firing, ids[i] AS id, types[i] AS type, weights[i] AS weight, strengths[i] AS strength,
     coalesce($rules[types[i]], $other_rule) AS rule
WHERE weight < 0 OR rule.trust > 0
WITH firing, id, (1 + max(strength) / $hub_strength) ^ $hub_damping AS damping,
     collect(CASE WHEN weight < 0 THEN coalesce(rule.claim, type) END) AS denied,
     collect(CASE WHEN weight > 0 THEN [coalesce(rule.claim, type), rule.trust * log(1 + weight / $fair_weight)] END) AS links,
     min(weight) AS least
WITH firing, id, damping, least,
     CASE WHEN any(claim IN denied WHERE claim IN $inhibitions) THEN 0
          ELSE reduce(sum = 0, link IN links | CASE WHEN link[0] IN denied THEN sum ELSE sum + link[1] END) END AS support
// A neighbour of which nothing but negative things are said is inhibited.
WITH firing, id, CASE WHEN support > 0 THEN support ELSE -log(1 - least / $fair_weight) END / damping AS value
WITH firing, collect([id, value]) AS passed, sqrt(sum(CASE WHEN value > 0 THEN value ^ 2 ELSE 0 END) + 1) AS norm
UNWIND passed AS link
WITH link[0] AS id, sum($activations[firing] * link[1] / norm) AS received
RETURN collect(id) AS ids, collect(received) AS received
