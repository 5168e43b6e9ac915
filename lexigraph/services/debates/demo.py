"""A first analysis, on one of the bundled model-written debates."""

from dataclasses import dataclass
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.services.debates.results import Analysis
from lexigraph.services.debates.service import Debates
from lexigraph.services.text.results import Explanation

_SAMPLES = Path(__file__).with_name("samples")


@dataclass(frozen=True)
class Demo:
    analysis: Analysis
    pair: tuple[str, str]  # the texts that `explanation` is about
    explanation: Explanation
    report: Path


def sample(lang: str) -> Path:
    path = _SAMPLES / f"{lang}.csv"
    if not path.is_file():
        raise InputError(f"there is no sample debate in {lang!r}; choose en or fr")
    return path


def run_demo(debates: Debates, lang: str, method: str, folder: Path) -> Demo:
    name = f"demo-{lang}"
    report = folder / f"{name}.html"
    analysis = debates.analyse(sample(lang), name, lang=lang, method=method, report=report)
    pairs = {tuple(sorted((id, near[0].id))) for id, near in analysis.similar.items() if near}
    explained = {(a, b): debates.explain(name, a, b) for a, b in sorted(pairs)}
    (a, b), explanation = max(explained.items(), key=lambda entry: _interest(entry[1]))
    texts = analysis.contributions[a].text, analysis.contributions[b].text
    return Demo(analysis, texts, explanation, report)


def _interest(explanation: Explanation) -> tuple[float, float]:
    """The best pair to show owes most to the network: other tools would not say why it is close."""
    return sum(s.weight for s in explanation.shared if s.via == "network"), explanation.score
