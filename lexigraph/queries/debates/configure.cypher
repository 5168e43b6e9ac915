// Create a debate, or change the settings that are given. A new language or method starts a new layout.
MERGE (debate:Debate {name: $name})
ON CREATE SET debate.uid = randomUUID(), debate.revision = 0, debate.layout = 0,
              debate.method = 'best', debate.lang_detected = true, debate.created_at = datetime()
WITH debate WHERE debate.lang_detected IS NOT NULL  // no row for another application's node
SET debate.updated_at = datetime()
WITH debate, CASE WHEN $detected AND NOT debate.lang_detected THEN null ELSE $lang END AS lang
WITH debate, lang, coalesce(lang, debate.lang, '') <> coalesce(debate.lang, '')
                   OR coalesce($method, debate.method) <> debate.method AS changed
SET debate.lang = coalesce(lang, debate.lang),
    debate.lang_detected = debate.lang_detected AND (lang IS NULL OR $detected),
    debate.method = coalesce($method, debate.method),
    debate.file = coalesce($file, debate.file),
    debate.layout = debate.layout + toInteger(changed)
RETURN changed
