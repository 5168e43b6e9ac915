"""The report's own words, by language. A pair is a singular and a plural."""

from typing import Any

_ENGLISH: dict[str, Any] = {
    "lang": "en",
    "thousands": ",",
    "percent": "%",
    "quoted": "“{}”",
    "kicker": "Debate report",
    "contributions": ("contribution", "contributions"),
    "themes": ("theme", "themes"),
    "authors": ("participant", "participants"),
    "overview": "What people talk about",
    "map": "Map of the debate",
    "map_note": "Each dot is a contribution, coloured by theme. Neighbouring dots speak of the "
    "same thing.",
    "typical": "Typical contribution",
    "keywords": "Key words:",
    "stances": {"for": "for", "against": "against", "neutral": "neutral"},
    "closest": "Closest contributions",
    "reply": "in reply to",
    "votes": ("vote for", "votes for"),
    "identical": "The same text.",
    "same": "In common: {}.",
    "and": " and ",
    "network": "{} is linked to {}.",
    "spelling": "{} resembles {}.",
    "encoder": "{} is close in meaning to {}.",
    "meaning": "Close in meaning.",
    "context": "Close to the same contributions.",
    "others": "{} other contributions",
    "more": "{} more in this theme, less typical, not shown.",
    "top": "Back to the themes",
    "empty": "This debate has no contribution to show.",
    "method": "Lexigraph grouped these contributions automatically, by what they speak of and not "
    "by the side that they take. Read the themes as a starting point.",
    "anonymous": "Authors are not named. […] stands for a name or a contact detail.",
    "hidden": "Contributions rejected by a moderator, and left out: {}.",
}
_FRENCH: dict[str, Any] = {
    "lang": "fr",
    "thousands": "\u202f",
    "percent": "\u202f%",
    "quoted": "«\u202f{}\u202f»",
    "kicker": "Synthèse du débat",
    "contributions": ("contribution", "contributions"),
    "themes": ("thème", "thèmes"),
    "authors": ("participant", "participants"),
    "overview": "De quoi parle-t-on\u202f?",
    "map": "Carte du débat",
    "map_note": "Chaque point est une contribution, à la couleur de son thème. Des points voisins "
    "parlent de la même chose.",
    "typical": "Contribution typique",
    "keywords": "Mots clés\xa0:",
    "stances": {"for": "pour", "against": "contre", "neutral": "neutre"},
    "closest": "Contributions les plus proches",
    "reply": "en réponse à",
    "votes": ("vote pour", "votes pour"),
    "identical": "Le même texte.",
    "same": "En commun\xa0: {}.",
    "and": " et ",
    "network": "{} est lié à {}.",
    "spelling": "{} ressemble à {}.",
    "encoder": "{} a un sens voisin de {}.",
    "meaning": "Un sens proche.",
    "context": "Proche des mêmes contributions.",
    "others": "{} autres contributions",
    "more": "{} de plus dans ce thème, moins typiques, ne figurent pas ici.",
    "top": "Retour aux thèmes",
    "empty": "Ce débat n’a aucune contribution à montrer.",
    "method": "Lexigraph a regroupé ces contributions automatiquement, selon leur sujet et non "
    "selon le parti qu’elles prennent. Les thèmes sont un point de départ pour la lecture.",
    "anonymous": "Les auteurs ne sont pas nommés. […] remplace un nom ou des coordonnées.",
    "hidden": "Contributions rejetées par la modération, et écartées\xa0: {}.",
}


def wording(lang: str | None) -> dict[str, Any]:
    return _FRENCH if lang == "fr" else _ENGLISH
