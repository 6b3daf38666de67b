import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verification.draft import MAX_DRAFT_CHARACTERS, Format, guess_format, parse_draft
from verification.errors import UnusableInput


def parse(source):
    return parse_draft(source, guess_format(source))


def blocks(source):
    draft = parse(source)
    return [(block.kind, block.span.of(draft.text)) for block in draft.blocks]


def test_markdown_gives_every_block_a_reader_sees():
    source = (
        "# Pier shuts\n\n## Why?\n\n"
        "It cost **999,000** &amp; `more` ![A wet deck](deck.png) than_planned_ \\*.\n\n"
        "- One\n- Two\n\n> We tried.\n\n| Boat | Fare |\n|---|---|\n| Tern | $4 |\n\n    Indented words.\n\n"
        "```\nFenced words.\n```\n\n<figcaption>At dusk</figcaption>\n\n"
        "<!-- private -->\n\nNoted.[^a]\n\n[^a]: Twice\n"
    )
    assert blocks(source) == [
        ("headline", "Pier shuts"),
        ("subheading", "Why?"),
        ("paragraph", "It cost 999,000 & more than_planned_ *."),
        ("caption", "A wet deck"),
        ("list_item", "One"),
        ("list_item", "Two"),
        ("block_quote", "We tried."),
        ("row", "Boat | Fare"),
        ("row", "Tern | $4"),
        ("paragraph", "Indented words."),
        ("paragraph", "Fenced words."),
        ("caption", "At dusk"),
        ("paragraph", "Noted."),
        ("paragraph", "Twice"),
    ]


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: "Pier: \\"shut\\""\nby: Lee\ntags:\n  - port\nexcerpt: >\n  It is\n  old.\n---\n',
        '+++\ntitle = \'Pier: "shut"\'\ndate = 2026-01-02\ndescription = "It is old."\n+++\n',
    ],
)
def test_front_matter_is_checked_only_where_readers_see_it(front):
    assert blocks(f"{front}\nBody.") == [
        ("headline", 'Pier: "shut"'),
        ("paragraph", "It is old."),
        ("paragraph", "Body."),
    ]


def test_prose_between_two_rules_is_not_front_matter():
    assert (
        "sank" in parse_draft("---\nUpdate: it rained.\nThe boat sank.\n\n---\n\nBody.", Format.MARKDOWN).text
    )


def test_a_wordpress_post_is_read_without_its_block_markup():
    source = (
        '<!-- wp:heading {"level":1} --><h1>Pier shuts</h1><!-- /wp:heading -->\n'
        "<!-- wp:paragraph --><p>Fares&nbsp;rise <strong>5%</strong>, it&#8217;s said.</p>"
        "<!-- /wp:paragraph -->\n"
        '<figure><img src="a.png" alt="Tern &amp; Gull"/><figcaption>Two boats</figcaption></figure>'
        "<blockquote><p>We tried.</p><cite>Ann Lee</cite></blockquote><script>let a = 1</script>"
        '[caption id="a"]<img src="b.png"> Old pier[/caption]First.\n\nSecond.'
    )
    assert blocks(source) == [
        ("headline", "Pier shuts"),
        ("paragraph", "Fares rise 5%, it’s said."),
        ("caption", "Tern & Gull"),
        ("caption", "Two boats"),
        ("block_quote", "We tried."),
        ("block_quote", "— Ann Lee"),
        ("caption", "Old pier"),
        ("paragraph", "First."),
        ("paragraph", "Second."),
    ]


def test_a_google_docs_export_has_its_title_and_its_real_links():
    source = (
        "<html><head><style>.c1{color:red}</style></head><body>"
        '<p class="c2 title"><span>Pier shuts</span></p>'
        '<p><span>See </span><span><a href="https://www.google.com/url?q=https://port.example/a?b%3D1&amp;sa=D">'
        "the pl</a></span><span>an.</span></p></body></html>"
    )
    assert blocks(source) == [("headline", "Pier shuts"), ("paragraph", "See the plan.")]
    assert [link.url for link in parse(source).links] == ["https://port.example/a?b=1"]


def test_plain_text_has_a_headline_wrapped_paragraphs_and_lists():
    source = (
        "Pier shuts\n\nThe pier was closed on Monday by order of the Port\n"
        "Authority after a storm.\n- One\n- Two"
    )
    assert blocks(source) == [
        ("headline", "Pier shuts"),
        ("paragraph", "The pier was closed on Monday by order of the Port Authority after a storm."),
        ("list_item", "One"),
        ("list_item", "Two"),
    ]


@pytest.mark.parametrize(
    ("source", "url"),
    [
        ("(see https://example.org/wiki/Mercury_(planet)).", "https://example.org/wiki/Mercury_(planet)"),
        (
            "[Mercury](https://example.org/wiki/Mercury_(planet)).",
            "https://example.org/wiki/Mercury_(planet)",
        ),
        ("See <https://example.org/a_b_?c=1>.", "https://example.org/a_b_?c=1"),
        ("See https://example.org/_a_/*b*/c?d=1&copy=2, or not.", "https://example.org/_a_/*b*/c?d=1&copy=2"),
        ('See "www.example.org/a".', "https://www.example.org/a"),
        ("See [the plan][1].\n\n[1]: https://example.org/plan", "https://example.org/plan"),
        ('See <a href="https://example.org/é">it</a> or [mail](mailto:a@b.c).', "https://example.org/é"),
    ],
)
def test_exactly_the_written_address_is_a_link(source, url):
    assert [link.url for link in parse_draft(source, Format.MARKDOWN).links] == [url]


def test_a_span_maps_back_past_markup_and_windows_line_ends():
    source = "# Pier\r\n\r\nIt cost **999,000**\r\nin all. Then it [shut](https://a.example) again.\r\n"
    draft = parse(source)
    assert [draft.in_source(sentence.span).of(source) for sentence in draft.sentences] == [
        "Pier",
        "It cost **999,000**\r\nin all.",
        "Then it [shut](https://a.example) again.",
    ]


PIECES = [
    *"*_`[]()<>!#|\\&\"'-",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "pier",
    "7",
    "&amp;",
    "<b>",
    "<p>",
    "](u)",
    "> ",
    "é",
    "\0",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(Format))
def test_every_letter_maps_to_itself_in_the_source(pieces, format):
    source = "".join(pieces)
    draft = parse_draft(source, format)
    for offset, character in enumerate(draft.text):
        if character.isalnum():
            assert source[draft.starts[offset] : draft.ends[offset]] == character


def test_an_overlong_draft_is_refused_but_embedded_pictures_do_not_count():
    with pytest.raises(UnusableInput, match="300,000 characters"):
        parse("word " * MAX_DRAFT_CHARACTERS)
    picture = f'<p>Words.</p><img src="data:image/png;base64,{"A" * 2 * MAX_DRAFT_CHARACTERS}">'
    assert parse(picture).text == "Words."
