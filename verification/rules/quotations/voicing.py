"""Whether the draft gives a quotation to the one who said it."""

import regex

from verification.evidence import Origin, PlaceKind
from verification.ledger import Fix
from verification.rules.quotations.placing import Fault, Placing, Trouble
from verification.rules.speakers.cast import Cast
from verification.rules.speakers.layout import FIRST_PERSON, FIRST_PERSON_SINGULAR
from verification.rules.speakers.nouns import BODIES, MOUTHPIECES
from verification.rules.speakers.people import describing
from verification.rules.speakers.turns import Manner
from verification.rules.speakers.voices import Voice, resolve

_JOTTED = regex.compile(r"(?i)[-*• ]*(?:says|said|thinks|wants|worries|expects)\b")
_IN_WRITING = regex.compile(r"wrote|writes")


def fault_in_speaker(placing: Placing, cast: Cast) -> Fault | None:
    ours, turn = placing.utterance.voice, placing.turn
    if turn.manner is Manner.QUESTION:
        asked = ours.tag and regex.search(
            r"(?i)\basked\b|\breporter\b", placing.utterance.narration or ours.tag.speaker.text
        )
        if ours.speakers and not asked:
            return Fault(
                Trouble.NOT_SPEECH, "These words are from the reporter's question, not from the answer."
            )
        return None
    if turn.manner is not Manner.QUOTED and (fault := _fault_in_narration(placing, cast)):
        return fault
    if not cast.differ(ours, turn.voice, placing.source.document) and not _body_says_i(placing, cast):
        return None
    # Around a fragment, naming the speaker at all may be the attribution: "Lee disputed Park's view that".
    around = describing(placing.utterance.narration or "")
    if any(other.name and describing(other.name[-1]) <= around for other in turn.voice.speakers[:1]):
        return None
    name = cast.name_of(turn.voice, placing.source.document)
    reason = f"The source gives these words to {name}, not to {ours.speakers[0].text}."
    focus = ours.tag.speaker.span if ours.tag else None
    # A title in the draft would be left on the wrong person.
    bare = ours.tag and ours.tag.speaker.words <= describing(ours.tag.speaker.text)
    sure = turn.voice.sure and all(
        cast.match(Voice(turn.voice.speakers[:1]), Voice((s,))) for s in turn.voice.speakers
    )
    return Fault(Trouble.SPEAKER, reason, focus, Fix(focus, name) if focus and bare and sure else None)


def _body_says_i(placing: Placing, cast: Cast) -> bool:
    """A school or a company has no "I": those are one person's words."""
    ours, theirs = placing.utterance.voice, placing.turn.voice
    if len(ours.speakers) != 1 or not ours.tag or not theirs.sure or not theirs.speakers:
        return False
    body, person = ours.speakers[0], theirs.speakers[0]
    return bool(
        body.head in BODIES - MOUTHPIECES - describing("developer")
        and not body.text.endswith("s")
        and body.words <= describing(body.text)
        and person.name
        and body.head not in cast.directory.description(person)
        and FIRST_PERSON_SINGULAR.search(placing.span.of(placing.text))
    )


def _fault_in_narration(placing: Placing, cast: Cast) -> Fault | None:
    """A source's own account of what someone said or did is not that person's words."""
    ours, turn, turns = placing.utterance.voice, placing.turn, placing.source.turns
    people = tuple(speaker for speaker in ours.speakers[:1] if cast.is_person(speaker))
    paragraph = turns.paragraphs[turn.paragraph]
    sentence = paragraph.sentence_at(placing.span.start)
    own_words = FIRST_PERSON.search(paragraph.narration_of(*sentence))
    if not people or not (ours.tag or placing.utterance.narration is None):
        return None
    reported = Fault(
        Trouble.NOT_SPEECH, "The source reports this in its own words; it is not a direct quotation."
    )
    # In her own message, a writer's "she said" is about somebody else.
    first_hand = turn.manner is Manner.SPOKEN or FIRST_PERSON_SINGULAR.search(paragraph.narration)
    for tag in paragraph.tags_in(sentence):
        if placing.span.contains(tag.verb) or (first_hand and not tag.speaker.name):
            continue
        theirs = resolve(turns.paragraphs, turn.paragraph, tag)
        verbatim = (
            own_words or placing.text[tag.verb.end] == ":" or turns.document.origin is Origin.AUTHOR_NOTES
        )
        if cast.match(ours, theirs):
            return None if verbatim else reported
    if _JOTTED.match(placing.text, sentence.start) and not own_words and paragraph.quotations:
        return reported  # notes that keep a person's exact words in marks
    if turn.manner is not Manner.NARRATED or turns.document.origin is Origin.AUTHOR_NOTES:
        return None
    if any(place.kind is PlaceKind.HEADER for place in turns.document.places_at(*sentence)):
        return None
    named = Voice(tuple(paragraph.people(sentence)))
    if cast.match(Voice(people), named) and not own_words and ":" not in sentence.of(placing.text):
        return reported if paragraph.subject(sentence) or turns.is_release else None
    # Notes and letters also quote people, and need no marks around their own speaker's words.
    personal = FIRST_PERSON.search(paragraph.narration) or (
        not turns.is_release and (turns.is_dialogue or cast.match(Voice(people), Voice(tuple(turns.signers))))
    )
    if (turns.is_release and turns.quotes_people) or (
        (turns.is_release or turns.quotes_people) and not personal
    ):
        draft = placing.case.draft.text
        if not (ours.tag and _IN_WRITING.match(draft, ours.tag.verb.start)):
            reason = f"These are the source's own words, which it does not give to {people[0].text}."
            return Fault(Trouble.NOT_SPEECH, reason)
    return None
