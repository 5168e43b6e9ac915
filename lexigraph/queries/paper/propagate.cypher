// Spread activation for $rounds rounds over the subgraph of $ids, whose first $own are a text's terms.
CALL () {
  // $position maps an id to its place in $ids. $kin[i] are those never linked to i.
  UNWIND range(0, $count - 1) AS i
  CALL (i) {
    MATCH (near:Neighbourhood {of: $ids[i]}) USING INDEX near:Neighbourhood(of)
    WHERE near.import_id IN $imports AND near.ids IS NOT NULL
    WITH near, near.ids AS ids
    WITH near, ids, [n IN range(0, size(ids) - 1) WHERE $position[ids[n]] IS NOT NULL] AS inside
    WHERE inside <> []
    WITH ids, inside, near.weights AS weights
    UNWIND inside AS n
    RETURN $position[ids[n]] AS j, weights[n] AS weight
    UNION ALL
    // A synset has few pointers, so the words of its gloss count as links too.
    WITH i WHERE $is_sense[i]
    MATCH (synset:Concept {id: $ids[i]})
    WITH split(toLower(synset.gloss), [' ', ';', ',', '"', '(', ')']) AS words
    UNWIND words AS word
    WITH coalesce($position[$lang + ':' + word], $position[$lang + ':' + rtrim(word, 's')]) AS j
    WHERE j IS NOT NULL
    RETURN j, $gloss_weight AS weight
  }
  // Rows are what costs here, so each pair is merged first, under one number.
  WITH CASE WHEN i < j THEN i * $count + j ELSE j * $count + i END AS pair,
       max(weight) AS most, min(weight) AS least
  WITH pair / $count AS i, pair % $count AS j,
       CASE WHEN most > -least THEN most ELSE least END AS weight
  WHERE i <> j AND none(kin IN $kin[i] WHERE kin = j)
  WITH i, j, sign(weight) *
       CASE WHEN abs(weight) < 100 THEN (log(1 + abs(weight)) / log(101)) ^ (1.0 / 3) ELSE 1.0 END AS root
  UNWIND [[i, root, j], [j, root, i]] AS edge
  RETURN edge[2] AS j, edge
  UNION ALL
  UNWIND range(0, $count - 1) AS j
  RETURN j, null AS edge
}
WITH j, collect(edge) AS edges ORDER BY j
WITH collect(edges) AS incoming, range(0, $count - 1) AS nodes
WITH incoming, nodes, [j IN nodes | CASE WHEN j < $own THEN $priors[j] ELSE 0.0 END] AS given
// A list of one element stands for `let`: [x IN [value] | body][0].
RETURN reduce(state = {active: given, firing: [a IN given | a >= $threshold]}, round IN range(1, $rounds) |
  [sent IN [[i IN nodes |
      CASE WHEN state.firing[i] AND state.active[i] > 0 THEN state.active[i] ^ (1.0 / 3) ELSE 0.0 END]] |
  [received IN [[j IN nodes |
      $priors[j] ^ (1.0 / 3) * reduce(sum = 0.0, edge IN incoming[j] | sum + sent[edge[0]] * edge[1])]] |
  [peak IN [reduce(peak = 1e-12, r IN received | CASE WHEN abs(r) > peak THEN abs(r) ELSE peak END)] |
  [active IN [[a IN [j IN nodes | received[j] / peak + given[j]] | CASE WHEN a > 1 THEN 1.0 ELSE a END]] |
    {active: active, firing: [j IN nodes | state.firing[j] OR active[j] >= $threshold]}
  ][0]][0]][0]][0]
).active AS activations
