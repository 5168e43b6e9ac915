// Every sentence of the documents page, in English, French and Chinese. {0} stands for a value.

const LANGUAGES = ["en", "fr", "zh"];
const WORDS = {
  title: ["Documents", "Documents", "文档相似度"],
  compareTab: ["Compare two texts", "Comparer deux textes", "比较两篇文本"],
  searchTab: ["Search a collection", "Chercher dans une collection", "检索文档集"],
  firstText: ["First text", "Premier texte", "文本一"],
  secondText: ["Second text", "Second texte", "文本二"],
  paste: ["Paste an article in Chinese, French or English", "Collez un article en chinois, en français ou en anglais", "粘贴一篇中文、法文或英文文章"],
  model: ["With the collection", "Avec la collection", "主题模型"],
  noCollection: ["None", "Aucune", "不使用文档集"],
  method: ["Method", "Méthode", "方法"],
  bestMethod: ["Best", "La meilleure", "最佳方法"],
  lexicalMethod: ["Words alone", "Les mots seuls", "仅用词语"],
  paperMethod: ["HybridDL, as published", "HybridDL, tel que publié", "HybridDL（论文原法）"],
  doc2vecMethod: ["Doc2Vec", "Doc2Vec", "Doc2Vec"],
  compare: ["Compare", "Comparer", "比较"],
  similar: ["Similar", "Similaires", "相似"],
  notSimilar: ["Not similar", "Non similaires", "不相似"],
  threshold: ["Similar from {0}", "Similaires à partir de {0}", "达到 {0} 即判为相似"],
  parts: ["Where the score comes from", "D’où vient le score", "得分来源"],
  words: ["Words", "Mots", "词语"],
  characters: ["Characters", "Caractères", "字符"],
  phrases: ["Phrases", "Expressions", "短语"],
  related: ["Related words", "Mots voisins", "近义词"],
  meaning: ["Meaning", "Sens", "语义"],
  topics: ["Topics", "Thèmes", "主题"],
  distances: ["Distances to the topics", "Distances aux thèmes", "主题距离"],
  sharedTerms: ["Shared terms", "Termes communs", "共同词语"],
  sharedTopics: ["Shared topics", "Thèmes communs", "共同主题"],
  passages: ["Closest passages", "Passages les plus proches", "最相近的段落"],
  buildFirst: ["There is no collection yet. Build one with:", "Il n’y a pas encore de collection. Créez-en une avec :", "还没有文档集。请先运行："],
  query: ["What to look for", "Votre recherche", "检索内容"],
  queryHint: ["A few words, or a whole article", "Quelques mots, ou un article entier", "输入几个词，或粘贴整篇文章"],
  collection: ["Collection", "Collection", "文档集"],
  topic: ["Main topic", "Thème dominant", "主要主题"],
  anyTopic: ["Any", "Tous", "不限"],
  search: ["Search", "Chercher", "检索"],
  filters: ["Dates and fields", "Dates et champs", "日期与字段"],
  since: ["From", "Du", "起始日期"],
  until: ["To", "Au", "截止日期"],
  where: ["Field", "Champ", "字段"],
  whereHint: ["section=sport", "rubrique=sport", "栏目=体育"],
  report: ["Download the report", "Télécharger le rapport", "下载报告"],
  nothing: ["No document is close to that.", "Aucun document ne s’en approche.", "没有找到相近的文档。"],
  closestTo: ["Closest to {0}", "Les plus proches de {0}", "与 {0} 最相近的文档"],
  moreLikeThis: ["More like this", "Documents proches", "查找相似文档"],
  read: ["Read it all", "Tout lire", "阅读全文"],
  showMore: ["Show more", "Voir plus", "显示更多"],
  score: ["Score", "Score", "得分"],
  failed: ["That did not work: {0}", "Cela n’a pas fonctionné ({0}).", "操作未成功（{0}）"],
  signIn: ["Sign in", "Se connecter", "登录"],
  signOut: ["Sign out", "Se déconnecter", "退出"],
  token: ["Token", "Jeton", "令牌"],
  tokenNote: [" gives the token. It is kept in this tab only.", " donne le jeton. Il n’est gardé que dans cet onglet.", " 可显示令牌。令牌只保存在当前标签页中。"],
};
const CHOICE = "lexigraph-language";

const wishes = [localStorage.getItem(CHOICE), ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
export let language = wishes.find((wish) => LANGUAGES.includes(wish));

export const say = (key, value) => WORDS[key]?.[LANGUAGES.indexOf(language)].replace("{0}", () => value) ?? key;
export const decimal = (value) => value.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

export function chooseLanguage(chosen) {
  localStorage.setItem(CHOICE, (language = chosen));
  translate();
}

export function translate() {
  document.documentElement.lang = language;
  document.title = `${say("title")} · Lexigraph`;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = say(node.dataset.hint);
  const framed = { "#sign-in h2": "signIn", "#sign-in button": "signIn", "#sign-in label": "token", "#sign-out": "signOut" };
  for (const [selector, key] of Object.entries(framed)) document.querySelector(selector).textContent = say(key);
  document.querySelector("#sign-in .note").lastChild.textContent = say("tokenNote");
}
