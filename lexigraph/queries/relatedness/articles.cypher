// The articles that an import has in a language.
MATCH (article:Attachment {kind: 'article'}) USING INDEX article:Attachment(kind, of)
WHERE article.of IS NOT NULL AND article.import_id = $import_id
MATCH (entity:Concept {id: article.of}) WHERE coalesce(entity.lang, $lang) = $lang
WITH article ORDER BY article.of
RETURN collect(elementId(article)) AS handles
