"""Files that break their format's rules in ways that programs really do. Each says the same thing."""

import io
import quopri
import zipfile
from base64 import encodebytes

import pytest

from tests.reading.making import at, docx, paragraph, pdf, run, text_of, zipped
from verification.reading import read

SAID = "The pier opens"
PLAIN = SAID.encode()
PDF = pdf(at(72, 72, SAID))
HEAD = b"From: Harbor Board <press@harbor.example>\nSubject: Notice\nMIME-Version: 1.0\n"
BODY = b"Content-Type: text/plain\n\nSee attached."
ENCODING = b"Content-Transfer-Encoding: "
BASE64 = ENCODING + b"base64\n\n"
ATTACHED = b"Content-Type: application/pdf\n" + BASE64 + encodebytes(PDF)
FORWARDED = HEAD + b"Content-Type: text/plain; charset=utf-8\n\n" + b"x" * 69 + b" " + PLAIN


def parts(*each, boundary=b"B"):
    listed = b"".join(b"--%s\n%s\n" % (boundary, part) for part in each)
    return b'Content-Type: multipart/mixed; boundary="%s"\n\n%s--%s--\n' % (boundary, listed, boundary)


MAIL = {
    "a forward in quoted-printable": parts(
        BODY,
        b"Content-Type: message/rfc822\n"
        + ENCODING
        + b"quoted-printable\n\n"
        + quopri.encodestring(FORWARDED),
    ),
    "base64 in several runs": BASE64 + encodebytes(b"First run.") + encodebytes(b" " + PLAIN),
    "a footer after base64": BASE64 + encodebytes(b"First run.") + b"\n" + PLAIN,
    "plain text labelled base64": BASE64 + PLAIN + b" in May.",
    "a comment on the encoding": ENCODING + b"base64 (RFC 2045)\n\n" + encodebytes(PLAIN),
    "a space after a soft line break": ENCODING + b"quoted_printable\n\nThe pier op= \nens",
    "a boundary used twice": parts(parts(BODY), ATTACHED),
    "an indented boundary": parts(BODY, ATTACHED).replace(b"\n--B", b"\n --B"),
    "a bounce that quotes the message": b"\nDelivery failed.\n\n" + parts(BODY, ATTACHED),
    "a parameter on an unfolded line": parts(BODY, ATTACHED.replace(b"pdf\n", b'pdf;\nname="a.pdf"\n', 1)),
    "a name given twice": parts(
        BODY, b"Content-Disposition: inline; filename*=''a; filename*0=a\n" + ATTACHED
    ),
    "ASCII labelled UTF-16": b"Content-Type: text/html; charset=utf-16\n\n<p>The pier opens",
    "a charset that is no charset": b"Content-Type: text/plain; charset=hex\n\n" + PLAIN,
    "a page labelled plain text": b"\n<html><body>The pier <b>opens</b></body></html>",
    "enriched text": b"Content-Type: text/richtext\n\nThe <color><param>red</param>pier</color> opens",
}


def with_backslashes(package):
    archive = zipfile.ZipFile(io.BytesIO(package))
    return zipped({name.replace("/", "\\"): archive.read(name) for name in archive.namelist()})


FILES = {name: HEAD + message for name, message in MAIL.items()} | {
    "line ends converted twice": (HEAD + parts(BODY, ATTACHED)).replace(b"\n", b"\r\r\n"),
    "a shadow root": b"<html><p>Menu</p><x-story><template shadowrootmode=open>The pier opens</template>",
    "a linked object": rb"{\rtf1{\object\objlink{\*\objclass Word}{\result The pier opens}}}",
    "Windows paths in a package": with_backslashes(docx(paragraph(SAID))),
    "a padded PDF": PDF + bytes(200_000),
    "a font with no widths": pdf(at(72, 72, SAID, font="Missing")),
}


@pytest.mark.parametrize("name", FILES)
def test_an_awkward_file_is_read_whole(name):
    reading = read(FILES[name], "file")
    assert SAID in text_of(reading) and not reading.gaps


@pytest.mark.parametrize(
    "data, text",
    [
        (HEAD + b"Content-Type: text/plain\n charset=koi8-r\n\n" + "Причал".encode("koi8-r"), "Причал"),
        (HEAD + b"Content-Type: text/plain; charset=3Dkoi8-r\n\n" + "Причал".encode("koi8-r"), "Причал"),
        (HEAD + b"Content-Type: text/plain; charset=cp-850\n\n" + "Café".encode("cp850"), "Café"),
        (HEAD + b"\n" + "桟橋".encode("iso2022_jp"), "桟橋"),
        (rb"{\rtf1{\fonttbl{\f0\cpg1251 Arial;}}\f0 \'e4\'e0}", "да"),
        (rb"{\rtf1\mac caf\'8e}", "café"),
        (rb"{\rtf1\ansicpg932 \'95\\\'8e\'a6 \{1\}}", "表示 {1}"),
        (
            docx(f'<w:p>{run("5 ")}<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>{run(" 2")}</w:p>'),
            "5 ± 2",
        ),
    ],
)
def test_characters_survive_an_odd_label(data, text):
    assert text in text_of(read(data, "file"))


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph(SAID), styles="<w:unclosed>"),
        pdf(at(72, 72, SAID), page_entries="/Annots[<</Subtype/Widget/V(x)/Rect[0 0 (a) 1]>>]"),
    ],
    ids=["styles", "form"],
)
def test_one_damaged_part_is_a_gap_and_costs_no_text(data):
    reading = read(data, "file")
    assert SAID in text_of(reading) and len(reading.gaps) == 1
