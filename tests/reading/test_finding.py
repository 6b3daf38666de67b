import io
import zipfile

from tests.reading import making
from verification.reading import find_pdf, read


def test_each_nested_pdf_is_handed_back_by_its_documents_name():
    pdfs = {text: making.pdf(making.column(72, 110, text)) for text in ("First.", "Second.", "Third.")}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("costs.pdf", pdfs["Third."])
    files = [("costs.pdf", pdfs["First."]), ("costs.pdf", pdfs["Second."]), ("more.zip", packed.getvalue())]
    mail = making.email("See attached.", files=files)
    message, *attached = read(mail, "mail.eml").documents
    assert {document.text: find_pdf(mail, "mail.eml", document.name) for document in attached} == pdfs
    assert find_pdf(mail, "mail.eml", message.name) is None


def test_a_pdf_that_is_the_whole_source_is_handed_back():
    pdf = making.pdf(making.column(72, 110, "Alone."))
    assert find_pdf(pdf, "alone.pdf", "alone.pdf") == pdf
