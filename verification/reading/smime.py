"""S/MIME: a signed message wraps its text; an encrypted one cannot be read."""

from asn1crypto import cms

from verification.reading.mail import read_wrapped
from verification.reading.part import Part, Unreadable


def read_smime(data: bytes, part: Part) -> None:
    envelope = cms.ContentInfo.load(data)
    if envelope["content_type"].native != "signed_data":
        raise Unreadable("The message is encrypted.", "Open it in your mail program and paste its text.")
    if content := envelope["content"]["encap_content_info"]["content"].native:  # else only a signature
        read_wrapped(content, part)
