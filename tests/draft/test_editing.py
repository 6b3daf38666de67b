import pytest

from verification.draft import Format, guess_format, parse_draft
from verification.draft.editing import replace
from verification.errors import UnusableInput
from verification.ledger import Fix, Span


def fix(draft, old, new):
    start = draft.text.index(old)
    return Fix(Span(start, start + len(old)), new)


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("It cost **999,000** in all.\r\n", "999,000", "67,000", "It cost **67,000** in all.\r\n"),
        (
            "See [the old plan](https://a.example) now.",
            "See the old plan now",
            "See the new plan now",
            "See [the new plan](https://a.example) now.",
        ),
        ("It is **very** old.", "very", "", "It is  old."),
        ("It is **very** old.", "is very old", "was new", "It was new."),
        ("It is old.\n\n**A** b", "old", "*new* <b>", "It is \\*new\\* \\<b>.\n\n**A** b"),
        (
            "<p>Fish &amp; <em>old</em> chips</p>",
            "old",
            "<new> & hot",
            "<p>Fish &amp; <em>&lt;new&gt; &amp; hot</em> chips</p>",
        ),
        ('<p><img alt="An old boat"></p>', "old", '"new"', '<p><img alt="An &quot;new&quot; boat"></p>'),
        ('---\ntitle: "Old pier"\n---\nBody.', "Old", '"New"', '---\ntitle: "\\"New\\" pier"\n---\nBody.'),
        ("We will sell.", "will sell", "will not sell", "We will not sell."),
        ("Old *news*.", "Old", "# New", "\\# New *news*."),
    ],
)
def test_a_fix_changes_words_and_leaves_markup(source, old, new, expected):
    draft = parse_draft(source, guess_format(source))
    assert replace(draft, [fix(draft, old, new)]) == expected


def test_a_fix_across_the_edge_of_emphasis_leaves_no_stray_marks():
    draft = parse_draft("It is **very old** wood and *rusty iron* too.", Format.MARKDOWN)
    edited = replace(draft, [fix(draft, "old wood", "new oak"), fix(draft, "and rusty", "with bright")])
    assert parse_draft(edited, Format.MARKDOWN).text == "It is very new oak with bright iron too."


def test_overlapping_fixes_are_refused():
    draft = parse_draft("One two three.", Format.TEXT)
    with pytest.raises(UnusableInput, match="overlap"):
        replace(draft, [fix(draft, "One two", "a"), fix(draft, "two three", "b")])
