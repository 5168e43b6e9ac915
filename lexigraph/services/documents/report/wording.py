"""The report's own words, in English, French and Chinese."""

LANGUAGES = ("en", "fr", "zh")

_WORDS = {
    "kicker": ("Collection report", "Rapport de collection", "文档集报告"),
    "thousands": (",", "\u202f", ","),
    "percent": ("%", "\u202f%", "%"),
    "document": ("{} document", "{} document", "{} 篇文档"),
    "documents": ("{} documents", "{} documents", "{} 篇文档"),
    "topic": ("{} topic", "{} thème", "{} 个主题"),
    "topics": ("{} topics", "{} thèmes", "{} 个主题"),
    "group": ("{} group of copies", "{} groupe de copies", "{} 组重复文档"),
    "groups": ("{} groups of copies", "{} groupes de copies", "{} 组重复文档"),
    "map": ("Map of the topics", "Carte des thèmes", "主题地图"),
    "map_note": (
        "Each disc is a topic. Larger ones hold more text, and neighbours use related words.",
        "Chaque disque est un thème. Les plus grands couvrent plus de texte, et les voisins "
        "emploient des mots apparentés.",
        "每个圆代表一个主题。圆越大，所占篇幅越多；相邻的主题用词相近。",
    ),
    "about": ("What the collection is about", "De quoi parle la collection", "文档集的主题"),
    "about_note": (
        "Each topic has its top words, the number of documents of which it is the main topic, "
        "and the most typical of them.",
        "Pour chaque thème : ses mots principaux, le nombre de documents dont il est le thème "
        "dominant, et les plus typiques d’entre eux.",
        "每个主题列出其特征词、以它为主要主题的文档数，以及最有代表性的文档。",
    ),
    "too_small": (
        "This collection is too small for topics.",
        "Cette collection est trop petite pour avoir des thèmes.",
        "文档太少，无法提取主题。",
    ),
    "copies": ("Copies", "Copies", "重复文档"),
    "no_copies": (
        "No document copies another.",
        "Aucun document n’en copie un autre.",
        "没有发现重复文档。",
    ),
    "copies_note": (
        "A percentage is the share of a copy’s wording that is found in its group.",
        "Le pourcentage est la part du texte d’une copie qui se retrouve dans son groupe.",
        "百分比表示该文档的文字有多少出现在同组文档中。",
    ),
    "identical": ("identical", "identique", "完全相同"),
    "near": ("near copy", "copie retouchée", "近似重复"),
    "partial": ("partial copy", "copie partielle", "部分重复"),
    "more": ("and {} more", "et {} de plus", "另有 {} 篇"),
    "more_groups": (
        "These are the {} largest groups. This command lists them all:",
        "Ce sont les {} plus grands groupes. Cette commande les donne tous :",
        "以上是最大的 {} 组。完整列表请运行：",
    ),
    "footer": (
        "Made by Lexigraph, from the build of {}.",
        "Produit par Lexigraph, d’après la construction du {}.",
        "由 Lexigraph 生成，文档集构建于 {}。",
    ),
}


def wording(lang: str) -> dict[str, str]:
    return {key: words[LANGUAGES.index(lang)] for key, words in _WORDS.items()}
