"""Whether words left out of a quotation govern the words kept."""

import regex

from verification.words import FUNCTION_WORDS, content_stems


def _any(words: str) -> regex.Pattern[str]:
    """A pattern for whole words, in which a space stands for any white space."""
    choices = regex.sub(r"\n *", "", words).replace(" ?", r"\s*").replace(" ", r"\s+")
    return regex.compile(rf"(?i)\b(?:{choices})\b")


_NEGATORS = r"""not|no|never|none|nobody|nothing|nowhere|neither|nor|cannot|\w+n['’]t|(?:do|ca|wo|is|did)nt
    |hardly|scarcely|barely|rarely|seldom|unlikely|unable|unwilling|impossible|fail(?:s|ed)? to|far from
    |anything but|(?:wrong|too (?:early|soon)) to|yet to"""
# These deny a clause, but leave a mere phrase as it was: "we oppose this reckless plan".
_DENIALS = r"""without|doubt(?:s|ful|ed)?|den(?:y|ies|ied)|refus(?:e|es|ed|ing)|untrue|false(?:ly)?|zero
    |reject(?:s|ed)?|disput(?:e|es|ed)|disagree|ruled? out|oppos(?:e|es|ed)"""
NEGATOR = _any(_NEGATORS)
NEGATION = _any(f"{_NEGATORS}|{_DENIALS}")
_DENIAL = _any(_DENIALS)
_CARRIES_NEGATION = _any(
    f"{_NEGATORS}|{_DENIALS}|against|short of"
    "|declin\\w+|dismiss\\w+|question\\w+|whether|instead of|rather than"
)
_CONDITION = _any(
    r"""if|unless|provided(?= that| we| they| it| the \w+ (?:is|are|\w+s)\b)|providing that|(?:as|so) long as
    |on (?:the )?condition|assuming|subject to|contingent|only (?:when|after|once|with|where)|except
    |pending(?! for| since)|in the event|depending on|(?<=^\W*)(?:should|were|had) (?:we|they|it|the)"""
)
_QUALIFIER = _any(
    "allegedly|alleged|reportedly|supposedly|almost|nearly|might|(?-i:may)|possibly|perhaps|up to"
)
# These look like negations or conditions, and govern nothing.
_IDIOM = _any(
    r"""not (?:only|just|merely|simply|least|surprisingly|to mention)|(?:can ?not|can['’]t) wait
    |(?:no|without(?: a| any)?) (?:doubt|question)|no (?:matter|wonder|secret|surprise|mistake|less)
    |no one (?:can )?doubts?|(?:no|not) deny\w*|(?:could|can) ?n[o'’]?t be (?:more|\w+er)
    |never been (?:more|\w+er)|nothing (?:short of|less than|but)|whether or not|(?:like|believe) it or not
    |don['’]t get me wrong|not-for-profit|no-\w+|no(?=\. ?\d)|(?:even|as|what) if
    |if (?:anything|I['’]m (?:being )?honest|there(?:['’]s| is) one|not (?:all|more|most))
    |if (?:we|you)(?: want|(?: are|['’]re) (?:to|going to|serious))
    |if you (?:ask|look|will|like|think about|have (?:any )?questions)
    |(?:see|ask|asked|know|wonder|check) if"""
)
_SUBJECT = (
    r"(?:I|we|you|he|she|it|they|there|this|that(?=['’]s|\s+(?:is|was|will|means))|these|those|our|my)\b"
)
_NEW_CLAUSE = regex.compile(
    rf"(?i);|\bbut\b(?!\s+only)|\b(?:and|so|yet)\s+(?:{_SUBJECT}|that['’]s)|,\s+(?:and|so|yet)\b|\b(?:because|(?:al)?though|whereas)\b"
)
_OWN_CLAUSE = regex.compile(
    rf"(?i)\W*(?:{_SUBJECT}|(?:the|an?|and|but|so|yet|which|who|where|when|while|as|just|only|please|let|let['’]s"
    r"|\w+ing)\b|(?:\w+\s+){1,2}(?:is|are|was|were|will|has|have|had|can|should|must|\w+ed)\b)"
)
_ASIDE = regex.compile(r",\s+(?:which|who|whose|where)\s[^,]*,")
_SET_OFF = regex.compile(r"[,:(—–]|--|\s-\s")
_THINKING = _any(
    r"think|believe|say|saying|said|mean|means|true|sure|claim\w*|suggest\w*|expect|feel|evidence|that"
)
# Words that a negation passes straight through, on its own or before "to".
_LIGHT = frozenset(content_stems("call consider really ever even yet exactly necessarily quite one"))
_INTENDING = frozenset(content_stems("going want plan intend able prepared ready expect"))
_REPORTED = regex.compile(
    r"(?i)(?:(?<who>[\w'’]+)\s+(?:(?:have|has|had|will|may|might|would|keep|like to|often|also|who)\s+)*"
    r"(?:says?|said|(?<=\b(?:are|is|keep|been)\s)saying|claim(?:s|ed|ing)?|argue[sd]?|alleges?|thinks?|believes?|insists?|suggests?|fears?"
    r"|(?:tells?|told) (?:me|us|you))(?:\s+that)?"
    r"|(?<who>idea|notion|claim|myth|rumou?r|suggestion|lie|accusation|allegation|impression)s?\s+that)[\s,:'‘]*$"
)
_DISOWNED = regex.compile(
    r"(?i)\b(?:(?:hard|difficult|a stretch|naive|foolish)\s+to\s+(?:say|believe|argue|claim|imagine|think)"
    r"|used\s+to\s+(?:think|believe|say)|once\s+(?:thought|believed)|stopped\s+(?:think|believ|say)ing"
    r"|wish(?:ed)?(?:\s+I\s+could\s+(?:say|tell\s+you))?|pretend\w*)(?=(?:\s+that)?\W*$)"
)
_REPORTED_AFTER = regex.compile(
    r"(?i)\W*(?:or so\b|(?:critics|opponents|they|some|people)\s+(?:say|claim|argue)\b|according to\b)"
)
_HEDGED = _any("would|could|might|may|condition\\w*|depend\\w*|until|once|when|after|only")
_TOPIC_SHIFT = regex.compile(
    r"(?i)(?:^|[.!?;]\W*\s)\W*"
    r"(?:as (?:for|to)|regarding|turning to|when it comes to|separately|on\s+(?:\w+\b\s*){1,3}[,:])"
)
_OWN_SAYING = regex.compile(
    r"(?i)(?:I|we|me|to|and|just|do|always|even|must|can|should|not|never|\w+ly|\w+['’](?:d|ll|ve|m|t))"
)


def _first(pattern: regex.Pattern[str], words: str) -> str:
    found = pattern.search(_without_idioms(words))
    return " ".join(found[0].split()) if found else ""


def _without_idioms(words: str) -> str:
    return _IDIOM.sub(lambda idiom: "_" * len(idiom[0]), words)


def negation_in(words: str) -> str:
    return _first(NEGATION, words)


def dropped_within(omitted: str) -> str:
    """The governing word, if any, among words cut from the middle of a clause."""
    omitted = _ASIDE.sub(" ", omitted)
    return negation_in(omitted) or _first(_CONDITION, omitted) or _first(_QUALIFIER, omitted)


def dropped_before(head: str, kept: str, narration: str | None) -> str:
    """The governing words, if any, in the part of the source's sentence before the quotation.

    `narration` is the reporter's own sentence around a fragment, which may carry them instead.
    """
    sentence = _without_idioms(head + kept)
    joints = [joint.start() for joint in _NEW_CLAUSE.finditer(sentence) if joint.start() <= len(head)]
    start = max(joints, default=0)
    # "If they pay, we build and we hire": a condition reaches past a bare "and".
    reach = max((joint for joint in joints if not sentence.startswith("and", joint)), default=0)
    if (condition := _CONDITION.search(sentence, reach, len(head))) and not _carries_condition(narration):
        return condition[0]
    clause = sentence[_clause_start(sentence, start, len(head)) : len(head)]
    reported = _REPORTED.search(clause)
    by_another = reported and not _OWN_SAYING.fullmatch(reported["who"])
    if reported and by_another and reported["who"].lower() not in (narration or "").lower():
        return reported[0].strip()
    if narration is None and (disowned := _DISOWNED.search(clause)):
        return disowned[0]
    qualifier = regex.search(r"(?i)\b(?:allegedly|reportedly|almost|nearly|up to)(?=\W*$)", clause)
    if qualifier and narration is None:
        return qualifier[0]
    negations = list(NEGATION.finditer(clause))
    if not negations:
        return ""
    governs = narration is None or _reaches_fragment(
        negations[-1][0], clause[negations[-1].end() :], kept, narration
    )
    return negations[-1][0] if governs else ""


def _clause_start(sentence: str, start: int, end: int) -> int:
    """After the last comma or dash that begins a clause of its own."""
    for mark in _SET_OFF.finditer(sentence, start, end):
        before = sentence[: mark.start()]
        # "I do not think, frankly, it works" is still one clause.
        aside = regex.search(
            r"(?i)\b(?:(?:think|believe|that)|(?:think|believe|say|that|not|\w+n['’]t),[^,]{1,30})$", before
        )
        answer = regex.search(r"(?i)(?:^|\W\s)\W*no$", before)
        if answer or (_OWN_CLAUSE.match(sentence, mark.end()) and not aside):
            start = mark.end()
    return start


def _reaches_fragment(negation: str, between: str, kept: str, narration: str) -> bool:
    """ "Not a crisis" denies "a crisis"; "cannot ignore the rot" does not deny "the rot"."""
    if _CARRIES_NEGATION.search(narration) or regex.search(r"\b(?:such as|including|words like)\b", between):
        return False
    if _DENIAL.fullmatch(negation):
        return bool(
            regex.match(r"\s*(?:that|to)\b", between) or regex.match(rf"(?i)(?!this|our|my){_SUBJECT}", kept)
        )
    unexplained = set(content_stems(between)) - _LIGHT - set(content_stems(narration))
    if regex.search(r"\bto\b", between):
        unexplained -= _INTENDING
    thought = _THINKING.search(" ".join(between.split()[:3]))
    return bool(thought or not unexplained or regex.search(r"\bn?or\W*$", between))


def dropped_after(kept: str, tail: str, following: str, narration: str | None) -> str:
    """The governing words, if any, in the rest of the source's sentence, or in an afterthought."""
    tail = _without_idioms(tail)
    joint = _NEW_CLAUSE.search(tail)
    clause = tail[: joint.start() if joint else None]
    if cut_short := regex.match(
        r"(?i)\s+(?:not|no(?!\s+(?:one|longer))|never|nothing|nobody|none|no one|no longer)\b", clause
    ):
        auxiliary = kept.split()[-1].lower() in FUNCTION_WORDS | {"must", "shall"}
        if narration is None or auxiliary:
            return cut_short[0].strip()
    if narration is None:
        if denied := regex.match(
            r"(?i)\s+(?:is|was)(?:\s+(?:\w+ly|just))?(?:n['’]t|\s+(?:not|false|untrue|a (?:lie|myth)))",
            clause,
        ):
            return denied[0].strip()
        if reported := _REPORTED_AFTER.match(clause):
            return reported[0].strip(", ")
    if _carries_condition(narration):
        return ""
    condition = _CONDITION.search(clause) or regex.match(
        r"(?i)[\s,]*but\s+(?:not\s+(?:until|unless|if|without)|if\b[^,]*$)", tail
    )
    if condition:
        between = clause[: condition.start()]
        # A condition inside a relative clause, or far from a mere phrase, is about something else.
        apart = regex.search(r"(?i)\b(?:which|who|where)\b", between) or (
            narration and len(between.split()) > 3
        )
        if not apart:
            return condition[0].strip(", ")
    last_clause = _NEW_CLAUSE.split(kept)[-1]
    if negation_in(last_clause) and (limit := regex.search(r"(?i)^[^,]*?\b(until|without|before)\b", clause)):
        return limit[1]
    if regex.search(r"(?i)\bwill\b|['’]ll\b", last_clause) and (
        limit := regex.match(r"(?i)\s+(once|when)\b", clause)
    ):
        return limit[1] if narration is None else ""
    afterthought = regex.match(
        r"(?i)\W*((?:but\s+)?only\s+if|(?:unless|provided|as\s+long\s+as)\b(?=[^,]*$)|if(?=(?:\s+[\w'’]+){1,5}\W*$))",
        following,
    )
    return afterthought[1] if afterthought and not regex.search(r"\w", tail) else ""


def dropped_scale(kept: str, tail: str) -> str:
    """The "million" or "percent" cut from a figure."""
    scale = regex.match(r"\s*(%|percent|hundred|thousand|[mb]illion)", tail)
    return scale[1] if scale and regex.search(r"(?:\d|\b(?:one|two|three|five|ten|half a))$", kept) else ""


def _carries_condition(narration: str | None) -> bool:
    return bool(narration and (_CONDITION.search(narration) or _HEDGED.search(narration)))


def opens_clause(head: str, kept: str) -> bool:
    """Whether `kept` can stand without the words before it in the source's sentence."""
    return not regex.search(r"\w", head) or bool(
        regex.match(rf"(?i)\W*(?:{_SUBJECT}|(?:and|but|so|yet|because)\b)", kept)
        or (
            regex.search(r"(?i)(?:[,;:—–]|\b(?:and|but|so|that|because))\W*$", head)
            and _OWN_CLAUSE.match(kept)
        )
    )


def changes_subject(kept_before: str, omitted: str, kept_after: str) -> bool:
    """Whether an "it" after an ellipsis meant something that the ellipsis removed."""
    if _TOPIC_SHIFT.search(omitted.lstrip()) and regex.search(r"[.!?;]", omitted):
        return True
    if not regex.match(r"(?i)\W*(?:(?:and|but)\s+)?(?:it|they|that|this|he|she)\b", kept_after):
        return False
    subjects = regex.findall(
        r"[.!?]\W*\s(?:The|Our|Their|A|An|But the|Then there(?:['’]s| is| are))\s+(\w+(?:\s+\w+)?)", omitted
    )
    return "\n\n" in omitted or any(
        not set(content_stems(subject)) & set(content_stems(kept_before)) for subject in subjects
    )
