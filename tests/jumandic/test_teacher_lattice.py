"""The lattice over Jumandic's words."""

from hiragana_ma import Analyzer
from hiragana_ma.chain.silver import jumandic_teaching
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.evaluate import evaluate, read_genres
from hiragana_ma.jumandic.grammar import Tag


def test_it_learns_its_corpus_and_reads_new_text(teacher, data):
    genres = read_genres([data / "gold.knp"], script="original")
    assert evaluate([teacher], genres).scores.pos[0] > 97
    analyzer, mecab = Analyzer(teacher), evaluate(["mecab-jumandic"], genres).scores
    assert mecab.pos[0] > 90
    tokens = [it for sentence in read_corpus(data / "qa--sample.txt") for it in analyzer(sentence.text)]
    assert all(Tag.of(it.pos, it.conjugation_type, it.conjugation_form).is_valid for it in tokens)
    assert sum(it.is_unknown for it in tokens) < len(tokens) / 10


def test_lemmas_are_written_base_forms(teacher):
    verb = Analyzer(teacher)("本を読んだ。")[2]
    assert (verb.surface, verb.lemma, verb.reading, verb.conjugation_form) == (
        "読んだ",
        "読む",
        "ヨンダ",
        "タ形",
    )
    assert verb.origin == ""


def test_a_number_is_one_word_but_not_across_a_space(teacher):
    analyzer = Analyzer(teacher)
    assert analyzer.wakati("9,870万円。12 34円") == ["9,870万", "円", "。", "12", "34", "円"]
    assert (analyzer("五十二円")[0].pos, analyzer("五十二円")[0].lemma) == ("名詞-数詞", "五十二")


def test_its_card_names_its_own_dictionary(teacher):
    assert [it["corpus"] for it in Analyzer(teacher).card["terms"]] == ["jumandic", "gold"]


def test_further_analyses_follow_the_best_and_spell_the_same_text(teacher, data):
    shard = [*read_corpus(data / "qa--sample.txt"), Sentence("あ" * 5000)]
    best, ranked = (jumandic_teaching(teacher, n).start()(shard).words_by_sentence() for n in (1, 4))
    assert (len(ranked), best[-1]) == (4 * len(shard), ())
    assert sum(a == b for a, b in zip(best, ranked[::4], strict=True)) >= len(shard) - 1
    for number, words in enumerate(ranked):
        assert "".join(it.surface for it in words) in ("", "".join(shard[number // 4].text.split()))
    assert sum(map(bool, ranked[1::4])) > len(shard) / 2
