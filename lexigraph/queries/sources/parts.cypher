// Every source, with the kinds of file that it holds if it was named after them.
MATCH (source:Source WHERE source.format IS NOT NULL)
RETURN source.name AS name, source.format AS format, source.parts AS parts ORDER BY name
