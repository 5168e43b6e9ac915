// Change what a moderator sets. Another stop list starts a new layout.
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
SET debate.updated_at = datetime()  // takes the debate's lock before anything is read
WITH debate, coalesce($settings.stop_words <> coalesce(debate.stop_words, []), false) AS reworded
SET debate += $settings, debate.edition = coalesce(debate.edition, 0) + 1,
    debate.layout = debate.layout + toInteger(reworded)
RETURN reworded
