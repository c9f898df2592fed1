"""The page and the service's narration tell the same names apart."""

from stammtisch.words.names import has_namesake

NAMES = [
    *(
        "Ada",
        "ada ",
        " ADA",
        "A\u200bda",
        "\ufeffAda",
        "\uff21da",
        "Adá",
        "Ada\u0301",
        "A da",
        "A\u00a0 da",
        "A\u3000da",
    ),
    *("Straße", "STRASSE", "STRA\u1e9eE", "\u0130da", "i\u0307da", "\u039f\u03a3", "\u03bf\u03c2", "\u03bf\u03c3"),
    *("\ufb01n", "fin", "\u202eAda", "🧑\u200d🍳", "🧑🍳", "\u1680Ada"),
]
JUDGE = """async (pairs) => {
  const { hasNamesake } = await import("/table/text/names.js");
  return pairs.map((names) => hasNamesake({ seats: names.map((name) => ({ name })) }, 0));
}"""


def test_both_judge_every_pair_alike(visit):
    pairs = [[one, other] for one in NAMES for other in NAMES]
    by_page = visit().open().page.evaluate(JUDGE, pairs)
    assert by_page == [has_namesake(pair[0], dict(enumerate(pair))) for pair in pairs]
    assert len(NAMES) < sum(by_page) < len(pairs) / 2
