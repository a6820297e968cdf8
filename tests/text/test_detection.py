"""Documents in other languages than Chinese and English."""

import joblib
import pytest
from helpers import dense
from numpy.testing import assert_allclose
from persistence.saved_models.write import FOLDER
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords._text.languages.language import language_of
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._text.words import detection

# The text, keywords that it must give, and keywords that it must not.
CASES = [
    (
        "La capsule est prête, et le lancement a réussi.",
        "capsule|lancement",
        "La capsule est prête|le lancement|est",
    ),
    ("L'eau de la ville est polluée par l'usine.", "eau|usine", "L'eau|l'usine"),
    ("会議を開催しました", "会議|開催", "会議を|しました"),
    (
        "El trabajo es un derecho. El trabajo y el empleo son, sin embargo, un sueño.",
        "trabajo|empleo|derecho",
        "embargo|son",
    ),
    ("Вода и война: это Россия, и это жизнь.", "Вода|война|Россия|жизнь", "это"),
    (
        "Un état est un système, et le travail est à nous.",
        "état|système|travail",
        "est",
    ),
    ("O sistema é do estado, e não é um trabalho.", "sistema|estado|trabalho", "não"),
    ("भारत एक देश है और यह एशिया में है।", "भारत|देश|एशिया", "है|में"),
    ("یہ ملک ہے اور اس میں پانی نہیں ہے", "ملک|پانی", "ہے|میں|نہیں"),
    ("Це місто, і в ньому є річка, але немає моря.", "місто|річка", "Це|але|ньому"),
    ("Tuy nhiên, không khí của thành phố có thể rất bẩn.", "không khí", "nhiên|thể"),
    ("Bu bir kitap ve çok güzel. İçin, için, İÇİN.", "kitap", "İçin|için|İÇİN"),
    ("물 그리고 불, 그러나 이것은 집 입니다.", "물|불|집", "그리고|이것은"),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    assert not keywords & set(absent.split("|"))


@pytest.mark.parametrize("language", ["auto", "fr"])
def test_another_languages_forms_are_one_keyword_in_every_list(language):
    texts = ["Les capsules sont dans la mer, et une capsule est avec nous.", "The port"]
    texts = texts[: 1 + (language == "auto")]
    analyzer = kw.TextAnalyzer(language=language, stop_words=["mers"])
    extractor = kw.TfidfKeywordExtractor(
        analyzer=analyzer, vocabulary=["capsule", "porte"], use_idf=False, norm=None
    )
    assert [
        (each.text, len(each.spans)) for each in extractor.fit(texts).extract(texts)[0]
    ] == [("capsules", 2)]
    assert (
        extractor.transform(texts).toarray().tolist() == [[2, 0], [0, 0]][: len(texts)]
    )
    allowed = kw.TextRankExtractor(
        analyzer=analyzer, allowed_keywords=["capsule", "porte"]
    )
    assert allowed.fit_predict(texts).tolist() == [["capsules"], []][: len(texts)]


@pytest.mark.parametrize(
    "text",
    [
        "Leonardo da Vinci",
        "de facto standard",
        "Los Angeles en route",
        "我的の小店很好",
    ],
)
def test_a_few_foreign_words_change_no_language(text):
    auto, fixed = (
        kw.TextAnalyzer(language=each).transform([text])[0, 0].words
        for each in ("auto", "en")
    )
    assert auto == fixed


def language(text, corpus=None):
    reader = get_reader(kw.TextAnalyzer().fit(corpus).settings_)
    return language_of(reader.read([RawText(text)]).headers["language"][0]).code


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "van der Waals forces in graphene heterostructures"),
        ("en", "Ursula von der Leyen visits Kyiv"),
        ("en", "de novo transcriptome assembly in vivo"),
        ("en", "Maria de la Cruz at Universidad de los Andes"),
        ("en", "α-synuclein and β-amyloid"),
        ("en", "nginx kubectl grafana systemd iptables openssl"),
        ("en", "The word спутник means satellite"),
        ("zh", "鲜の每日C"),
        ("zh", "奈雪の茶"),
        ("zh", "我喜欢看ドラえもん这部动画"),
        ("zh", "韩语的사랑是爱的意思"),
        ("ja", "東京の天気"),
        ("ja", "新型ロケット"),
        ("de", "Die Katze und der Hund"),
        ("hi", "भारत एक बड़ा देश है"),
        ("mr", "पुणे हे एक मोठे शहर आहे आणि ते सुंदर आहे"),
        ("ar", "ذهب الطالب إلى المدرسة في الصباح"),
        ("fa", "این کتاب را از کتابخانه گرفتم"),
        ("ur", "یہ کتاب بہت اچھی ہے"),
        ("he", "הספר של הילד נמצא על השולחן"),
        ("ko", "서울은 한국의 수도이다"),
        ("bn", "ঢাকা একটি বড় শহর"),
        ("th", "ฉัน ชอบ กาแฟ"),
        ("ru", "вода, война, Россия"),
        ("uk", "Війна в Україні"),
        ("uk", "Київ є столицею, і це велике місто"),
        ("bg", "София е столицата и това е голям град"),
    ],
)
def test_the_language_of_a_text(code, text):
    assert language(text) == code


def test_english_and_chinese_prose_pays_for_no_detection(monkeypatch):
    monkeypatch.setattr(detection, "Clues", None)
    assert [language(text) for text in (ENGLISH[0], "储能电站投入运行")] == ["en", "zh"]


FRENCH = [
    "La traduction automatique est un domaine qui dépend des informations du texte.",
    "Les chevaux sont dans la prairie, et la traduction est dans les journaux.",
    "Une information sur le cheval est dans le journal, avec sa traduction.",
]
TITLES = ["Traduction automatique", "Les chevaux et la traduction", "Information"]
ENGLISH = [
    "The information on the batteries is in the manual of the car.",
    "A battery stores the power of the panels, and gives information to the grid.",
]
CORPORA = {
    "french": FRENCH,
    "titles": TITLES,
    "mixed": ENGLISH + FRENCH + TITLES,
    "stray": ENGLISH * 9 + FRENCH[:1],
}


def columns_of(extractor, features):
    return set(extractor.get_feature_names_out()[dense(features)[0] > 0])


@pytest.mark.parametrize("corpus", CORPORA)
def test_a_word_has_one_column_in_a_text_of_any_length(make, corpus):
    extractor = make()
    if "output" in extractor.get_params():
        extractor.set_params(output="keywords")
    extractor.fit(CORPORA[corpus])
    names = extractor.get_feature_names_out()
    assert not [name for name in names if name.endswith("_")]
    assert "traduction" in names
    for text in ("traduction", FRENCH[1], "It is the traduction of the book."):
        assert "traduction" in columns_of(extractor, extractor.transform([text]))


@pytest.mark.parametrize("corpus", CORPORA)
def test_a_words_idf_is_the_same_in_a_text_of_any_language(corpus):
    extractor = kw.TfidfKeywordExtractor(norm=None).fit(CORPORA[corpus])
    texts = ["information", "Il y a une information dans la rue.", ENGLISH[0]]
    cells = dense(extractor.transform(texts))[:, extractor.vocabulary_["information"]]
    assert cells[0] > 0
    assert_allclose(cells, cells[0])


def test_a_topic_has_each_word_once(make_topics):
    words = make_topics(2).fit(CORPORA["mixed"]).topic_vocabulary_
    assert [word for word in words if word.startswith("informat")] == ["information"]


@pytest.mark.parametrize("analyzer_is_fitted", [True, False])
def test_an_analyzer_in_front_changes_no_cell(analyzer_is_fitted):
    analyzer = kw.TextAnalyzer().fit(FRENCH if analyzer_is_fitted else None)
    extractor = kw.TfidfKeywordExtractor().fit(analyzer.transform(FRENCH))
    features = extractor.transform(analyzer.transform(["chevaux"]))
    assert columns_of(extractor, features) == {"cheval"}


def test_a_pipeline_learns_the_languages_of_a_generator():
    pipeline = make_pipeline(kw.TextAnalyzer(), kw.TfidfKeywordExtractor())
    features = pipeline.fit(iter(FRENCH)).transform(["chevaux"])
    assert columns_of(pipeline[-1], features) == {"cheval"}


@pytest.mark.parametrize("batches", [(ENGLISH, FRENCH), (TITLES, ENGLISH, FRENCH)])
def test_a_language_that_comes_late_shares_the_columns(batches):
    extractor = kw.TfidfKeywordExtractor()
    for batch in batches:
        extractor.partial_fit(batch)
    assert not [name for name in extractor.vocabulary_ if name.endswith("_")]
    for word in ("information", "traduction"):
        assert columns_of(extractor, extractor.transform([word])) == {word}


def test_a_documents_result_does_not_depend_on_its_batch():
    texts = CORPORA["mixed"]
    extractor = kw.TfidfKeywordExtractor().fit(texts)
    alone = [extractor.extract([text])[0] for text in texts]
    assert extractor.extract(texts).tolist() == alone


@pytest.mark.parametrize(
    ("corpus", "text", "code"),
    [
        ("french", "analyse du discours", "fr"),
        ("french", "The grid is the best of all.", "en"),
        ("mixed", "analyse du discours", "fr"),
        ("mixed", "solar panels", "en"),
        ("stray", "graphene heterostructures", "en"),
        ("stray", "analyse du discours", "en"),
    ],
)
def test_a_short_text_takes_a_language_of_the_corpus(corpus, text, code):
    assert language(text, CORPORA[corpus]) == code


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_model_of_format_2_learns_its_languages_from_its_words():
    extractor = joblib.load(FOLDER / "format_2" / "french.joblib")  # fitted on FRENCH
    assert columns_of(extractor, extractor.transform(["chevaux"])) == {"cheval"}


def test_a_link_joins_a_phrase_that_recurs(extract):
    text = "La pomme de terre est ici. Il a une pomme de terre et un sac de sable."
    assert "pomme de terre" in extract(text)
    assert "sac de sable" not in extract(text)


def test_a_weak_word_ranks_lower_until_it_is_freed():
    def keywords(**settings):
        analyzer = kw.TextAnalyzer(language="fr", **settings)
        extractor = kw.TextRankExtractor(analyzer=analyzer)
        return extractor.fit_predict(["Un été indien, et la mer."])[0]

    assert keywords()[-1] == "été"
    assert "été indien" in keywords(builtin_stop_words=False)


def test_turkish_capitals_fold_to_their_own_letters():
    extractor = kw.TfidfKeywordExtractor(analyzer=kw.TextAnalyzer(language="tr"))
    extractor.fit(["Işık, IŞIK, ışık ve İzmir, izmir"])
    assert set(extractor.vocabulary_) == {"ışık", "izmir"}
