import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import LimitError
from lexigraph.services.documents.model.analysis import Segmenter
from lexigraph.services.documents.model.dictionary import word_list
from lexigraph.services.documents.model.passages import passages, width

PLAIN = Segmenter()
NEWS = "美国财政部宣布，由于大量所得税入库，联邦政府出现了财政盈余。"


def terms(text, segmenter=PLAIN):
    return segmenter.analyse_one(text).terms


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("我们在北京的医院工作了３.５年", "zh", "北京 医院 工作 3.5 年"),
        ("Les chevaux de Paris mangeaient des pommes.", "fr", "cheval paris manger pomme"),
        ("The mice were eating apples: https://example.org/a", "en", "mouse eat apple"),
    ],
)
def test_content_terms(text, lang, expected):
    analysed = PLAIN.analyse_one(text)
    assert (analysed.lang, analysed.terms) == (lang, tuple(expected.split()))


def test_traditional_and_simplified_match():
    assert terms("美國財政部宣佈，由於大量所得稅入庫，聯邦政府出現了財政盈餘。") == terms(NEWS)


def test_a_word_gives_one_term_in_any_case_and_inside_chinese():
    assert terms("la mairie de paris") == terms("LA MAIRIE DE PARIS") == ("mairie", "paris")
    assert terms("微软发布了新版的Windows系统")[-2] == terms("windows")[0]


def test_each_paragraph_of_a_mixed_text_is_read_in_its_language():
    found = terms(
        f"{NEWS}\nThe horses were in the fields with the farmers.\n"
        "Les chevaux sont dans les jardins avec les enfants."
    )
    assert found == (*terms(NEWS), "horse", "field", "farmer", "cheval", "jardin", "enfant")


@given(st.integers(1, 30), st.sampled_from(["\n", "\r\n", " \n", "\n\n", "\n      "]))
def test_hard_wraps_change_no_term(columns, line_end):
    text = NEWS * 3
    wrapped = line_end.join(text[n : n + columns] for n in range(0, len(text), columns))
    assert terms(wrapped) == terms(text)


def test_a_user_dictionary_is_honoured_and_stays_with_its_segmenter():
    text = "他在New York用5G手机写C++，研究量子纠缠态和发展中国家，不是New Yorker"
    entries = ("量子糾纏態", "new york", "5G手机", "C++", "中国")
    found = terms(text, Segmenter(entries))
    assert {"量子纠缠态", "new york", "5g手机", "c++", "发展中国家"} <= set(found)
    assert found.count("new york") == 1
    assert "量子纠缠态" not in terms(text)


def test_a_users_stop_words_go_in_every_form():
    segmenter = Segmenter(stop_words=("記者", "Report"))
    assert terms("记者报道", segmenter) == ("报道",)
    assert terms("The reports on whales", segmenter) == ("whale",)


def test_word_list_reads_jiebas_format():
    lines = [
        "\ufeff云计算 5 n",
        "创新办 i",
        "",
        " New York ",
        "Windows 11",
        "云计算",
        "big data 3 nz",
    ]
    assert word_list(lines) == ("云计算", "创新办", "New York", "Windows 11", "big data")


def test_a_document_may_reach_the_limit_and_not_pass_it():
    text = "财政盈余" * 500_000
    assert len(terms(text)) == 1_000_000
    with pytest.raises(LimitError, match="2,000,000"):
        terms(text + "。")


@given(st.text() | st.text("中国人民ab1.。 \n", max_size=2000))
def test_any_text_gives_terms_that_can_be_stored(text):
    assert all(0 < len(term) < 200 and term == term.strip() for term in terms(text))


@given(
    st.lists(st.sampled_from(["word ", "中" * 70, "x" * 200, "。", ". ", "\n", "，"]), max_size=40)
)
def test_passages_hold_the_whole_text_and_fit_the_encoder(parts):
    text = "".join(parts)
    found = list(passages(text))
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < width(passage) <= 300 for passage in found)
