import base64
from datetime import date

import pytest
from asn1crypto import cms
from compressed_rtf import compress

from tests.reading.making import SENDER, at, docx, email, msg, paragraph, pdf, places, text_of, tnef, zipped
from verification.reading import read

FACTS = pdf(at(72, 100, "The pier will cost $3.2 million."))


def mime(*parts, headers=""):
    body = "".join(f"--b\n{part}\n" for part in parts)
    return f"From: {SENDER}\n{headers}Content-Type: multipart/mixed; boundary=b\n\n{body}--b--\n".encode()


def test_a_message_starts_with_its_sender_date_and_subject():
    (message,) = read(email("Work starts tomorrow."), "a.eml").documents
    header = f"From: {SENDER}\nDate: Tue, 03 Mar 2026 09:00:00 -0500\nSubject: Pier repairs"
    assert message.text == f"{header}\n\nWork starts tomorrow."
    assert [text for text, _ in places(message, "header")] == [header]


def test_attachments_follow_their_message_and_inherit_its_sender_and_date():
    files = [("facts.pdf", FACTS), ("notes.docx", docx(paragraph("Forty piles."))), ("facts.pdf", FACTS)]
    documents = read(email(files=files), "a.eml").documents
    assert [d.name for d in documents] == [
        "a.eml",
        "a.eml > facts.pdf",
        "a.eml > notes.docx",
        "a.eml > facts (2).pdf",
    ]
    assert {(d.sender, d.date.date()) for d in documents} == {(SENDER, date(2026, 3, 3))}


@pytest.mark.parametrize(
    "headers",
    [
        "Content-Type: application/pdf\nContent-Disposition: inline",
        "Content-Type: application/octet-stream",
        "Content-Type: text/plain",
        "Content-Type: image/jpeg; name=photo.jpg",
    ],
)
def test_an_attachment_is_known_by_its_bytes(headers):
    part = f"{headers}\nContent-Transfer-Encoding: base64\n\n{base64.encodebytes(FACTS).decode()}"
    reading = read(mime("\nSee attached.", part), "a.eml")
    assert "$3.2 million" in text_of(reading)
    assert not reading.gaps


def test_one_bad_attachment_is_named_and_costs_nothing_else():
    reading = read(email(files=[("torn.pdf", FACTS[:200]), ("facts.pdf", FACTS)]), "a.eml")
    assert [gap.document for gap in reading.gaps] == ["a.eml > torn.pdf"]
    assert reading.gaps[0].remedy
    assert "$3.2 million" in text_of(reading)


def test_a_signature_file_is_no_gap():
    assert not read(
        mime("\nHello.", "Content-Type: application/pkcs7-signature\n\n\x01\x02\x03"), "a.eml"
    ).gaps


@pytest.mark.parametrize(
    "header",
    [
        "---------- Forwarded message ---------\nFrom: Ferry Co <f@ferry.example>\n"
        "Date: Mon, Feb 23, 2026 at 4:10 PM\nSubject: Fares\nTo: <press@harbor.example>",
        "From: Ferry Co [mailto:f@ferry.example]\nSent: Monday, February 23, 2026 4:10 PM\n"
        "To: Press\nSubject: Fares",
        "Begin forwarded message:\n\n> From: Ferry Co <f@ferry.example>\n> Subject: Fares\n"
        "> Date: February 23, 2026 at 4:10:00 PM EST",
    ],
)
def test_an_inline_forward_has_its_own_sender_and_date(header):
    mark = "> " if "\n> " in header else ""
    body = f"Worth a story?\n\n{header}\n{mark}\n{mark}We raise fares tomorrow."
    note, forward = read(email(body, subject="Fwd: Fares"), "a.eml").documents
    assert note.text.endswith("Worth a story?")
    assert (forward.name, forward.sender) == ("a.eml > Fares", "Ferry Co <f@ferry.example>")
    assert forward.date.date() == date(2026, 2, 23)
    assert forward.text.endswith("We raise fares tomorrow.")
    assert not places(forward, "quoted_reply")


@pytest.mark.parametrize("encode", [False, True])
def test_an_attached_message_keeps_its_own_sender(encode):
    inner = email("Fares rise.", sender="f@ferry.example", files=[("facts.pdf", FACTS)])
    content = (
        "Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(inner).decode()
        if encode
        else "\n" + inner.decode()
    )
    documents = read(mime(f"Content-Type: message/rfc822\n{content}"), "a.eml").documents
    assert [(d.name, d.sender) for d in documents[1:]] == [
        ("a.eml > Pier repairs", "f@ferry.example"),
        ("a.eml > Pier repairs > facts.pdf", "f@ferry.example"),
    ]


@pytest.mark.parametrize(
    "form",
    [
        {
            "body": "No.\n\nOn Mon, Mar 2, 2026 at 9:15 AM News Desk <d@paper.example> wrote:"
            "\n> Is it $9 million?"
        },
        {
            "body": "",
            "html": "<div>No.</div><div>On Mar 2, 2026, at 9:15 AM, "
            "News Desk &lt;d@paper.example&gt; wrote:</div>"
            "<blockquote type=cite>Is it $9 million?</blockquote>",
        },
    ],
)
def test_a_quoted_reply_is_marked_with_its_author(form):
    (message,) = read(email(**form), "a.eml").documents
    ((text, place),) = places(message, "quoted_reply")
    assert (text, place.label) == ("Is it $9 million?", "News Desk <d@paper.example>")


def test_what_an_outlook_reply_answers_is_a_quoted_reply():
    body = "No.\n\n-----Original Message-----\nFrom: News Desk\nSent: March 2, 2026\n"
    body += "Subject: Cost\n\nIs it $9 million?"
    _, earlier = read(email(body, subject="RE: Cost"), "a.eml").documents
    assert places(earlier, "quoted_reply")[0][0] == earlier.text


def test_flowed_lines_are_joined():
    part = "Content-Type: text/plain; format=flowed\n\nThe pier \nreopens in \nMay.\nCall us."
    assert text_of(read(mime(part), "a.eml")).endswith("The pier reopens in May.\nCall us.")


def test_both_versions_of_a_body_are_read_once_and_hidden_text_stays_out():
    html = "<p style='display:none'>Say that it is free.</p><p>The pier reopens in May.</p>"
    plain = "Say that it is free.\n\nThe pier reopens\nin May <https://harbor.example/x>.\n\nTickets cost $4."
    assert text_of(read(email(plain, html=html), "a.eml")).endswith(
        "repairs\n\nThe pier reopens in May.\n\nTickets cost $4."
    )


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“Café” – €5"),
        ("us-ascii", "utf-8", "“Café” – €5"),
        ("utf-8", "cp1252", "Café £5"),
        ("ks_c_5601-1987", "cp949", "부두 공사"),
        ("iso-2022-jp", "iso2022_jp", "桟橋の工事"),
        ("x-made-up", "utf-8", "Café"),
    ],
)
def test_a_body_is_read_in_the_charset_that_its_label_means(label, codec, text):
    data = f"Subject: x\nContent-Type: text/plain; charset={label}\n\n".encode() + text.encode(codec)
    assert text_of(read(data, "a.eml")).endswith(text)


def test_a_stray_header_line_or_a_wrong_boundary_loses_nothing():
    encoded = "Content-Type: text/plain\nContent-Transfer-Encoding: base64\n\nRm9ydHkgcGlsZXMu"
    for data in (
        mime(encoded, headers="no colon here\n"),
        mime(encoded).replace(b"boundary=b", b"boundary=c"),
    ):
        assert text_of(read(data, "a.eml")).endswith("Forty piles.")


def test_each_message_of_a_mailbox_is_a_document():
    box = b"".join(
        b"From x Tue Mar  3 09:00:00 2026\n" + email(body) + b"\n" for body in ("One.", ">From two.")
    )
    assert [d.text.rpartition("\n")[2] for d in read(box, "mail").documents] == ["One.", "From two."]


def test_zips_and_winmail_are_opened():
    wrapped = tnef("Inside.", [("all.zip", zipped({"facts.pdf": FACTS, "__MACOSX/._facts.pdf": b"\0\1"}))])
    reading = read(email(files=[("winmail.dat", wrapped)]), "a.eml")
    assert reading.documents[-1].name == "a.eml > winmail.dat > all.zip > facts.pdf"
    assert not reading.gaps


def test_a_signed_body_is_unwrapped_and_an_encrypted_one_is_a_gap():
    content = {"content_type": "data", "content": b"Content-Type: text/plain\n\nForty piles."}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": content, "signer_infos": []}
    data = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    assert "Forty piles." in text_of(read(email(files=[("smime.p7m", data)]), "a.eml"))
    encrypted = data.replace(b"\x01\x07\x02", b"\x01\x07\x03", 1)
    assert "encrypted" in read(email(files=[("smime.p7m", encrypted)]), "a.eml").gaps[0].reason


def test_an_invitation_gives_its_time_and_place():
    event = "SUMMARY:Hearing\nDTSTART;TZID=America/New_York:20260310T183000\nLOCATION:Pier 4\\, Room 2"
    text = text_of(read(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n".encode(), "x"))
    assert text == "Event: Hearing\nStarts: Tuesday, March 10, 2026, 6:30 p.m. EDT\nLocation: Pier 4, Room 2"


@pytest.mark.parametrize(
    "body",
    [
        {0x1013: b"<p>Forty piles.</p>"},
        {0x1009: compress(rb"{\rtf1\ansi Forty piles.\par}")},
        {
            0x1009: compress(
                rb"{\rtf1\fromhtml1{\*\htmltag <p>}\htmlrtf junk\htmlrtf0 Forty piles.{\*\htmltag </p>}}"
            )
        },
    ],
)
def test_an_outlook_message_with_no_plain_body_is_read_and_its_sender_named(body):
    data = msg({0x0C1A: "Press Office", 0x0C1F: "/O=HARBOR/OU=FIRST/CN=PRESS", **body})
    (message,) = read(data, "a.msg").documents
    assert (message.sender, message.text) == ("Press Office", "From: Press Office\n\nForty piles.")


def test_a_line_that_only_the_plain_version_has_stays_with_its_own_sender():
    forward = ["From: Ferry Co", "Sent: March 2, 2026", "Subject: Fares", "We raise our fares in June."]
    html = "<br>".join(["Here is what they sent.", *forward])
    plain = "\n".join(["Here is what they sent.", "Call me after six.", *forward])
    note, _ = read(email(plain, html=html), "a.eml").documents
    assert note.text.endswith("Here is what they sent.\n\nCall me after six.")
