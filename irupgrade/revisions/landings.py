"""Following one pull request or review through commit messages: its landing, cherry-picks, reverts and relands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

_REVERT = r"revert(?:s|ed|ing)?"
_RELAND = r"re-?(?:land|commit|submit)(?:s|ed|ted|ing|ting)?|re-?appl(?:y|ies|ied|ying)"
_VERB = rf"(?P<partly>partial(?:ly)? )?(?:(?P<revert>{_REVERT})|{_RELAND})\b"
GREP = "mlir|revert|re-?(land|commit|submit|appl)|cherry picked"
"""With its number, this finds every commit that matters to a change. An extended expression, in any letter case."""

_ELLIPSIS, _SHORTEST_CUT = "\u2026", 25
_LEADING_VERB = re.compile(rf"(?P<tags>(?:[\s\"']*\[[^\]]*\])*?)\W*{_VERB}(?: of\b)?\]?", re.IGNORECASE)
_BRANCH_PREFIX = re.compile(r"^\W*(?:release/\d+\.x|backport|cherry-?pick)\b\]?", re.IGNORECASE)
_NUMBER = re.compile(r"\((?:llvm(?:/llvm-project)?)?#(\d+)\)")
_REVIEW = re.compile(r"^\s*Differential Revision:\s*(?:\S*/)?(D\d+)\b", re.IGNORECASE | re.MULTILINE)
_PICKED = re.compile(r"\(cherry picked from commit ([0-9a-f]{7,})\)")
_REFERENCE = r"(?:[\w/:.-]*[#/]|(?:rG)?)(D\d+|(?:(?<=#)|(?<=/pull/))\d+|[0-9a-f]{7,40})\b"
# Only what a sentence opens with is its own deed: "instead of reverting #1" undoes nothing.
_DEED = re.compile(
    rf"(?:^|\. )(?:\[[^\]\n]*\] *)*\W{{0,4}}(?:(?:this|commit|patch|change|PR|is|an?|also) )*{_VERB}"
    rf"(?P<references>(?:(?:[\s,:(*)-]|\b(?:of|and|the|following|commits?|PRs?)\b)+{_REFERENCE})+)",
    re.IGNORECASE | re.MULTILINE,
)


class _Deed(NamedTuple):
    """What a message says that it does to another commit, pull request or review."""

    reference: str
    reverts: bool
    partly: bool


@dataclass(frozen=True)
class Message:
    commit: str
    time: int
    is_merged_by_github: bool
    title: str  # the letters and digits of the subject, without numbers and without the verbs before it
    is_cut: bool  # GitHub ends a long subject early
    is_wrapped: bool  # in `Revert` or `Reland`
    reverts: bool  # its title, that is: an odd number of times
    partly: bool
    own_numbers: frozenset[str]
    numbers_in_subject: frozenset[str]
    deeds: tuple[_Deed, ...]

    @classmethod
    def parse(cls, commit: str, time: int, committer: str, text: str) -> Message:
        subject = " ".join(text.partition("\n\n")[0].split())
        numbers = _NUMBER.findall(subject)
        own = numbers[-1:] if numbers and subject.rstrip(".").endswith(f"#{numbers[-1]})") else []
        title, verbs = _BRANCH_PREFIX.sub("", _NUMBER.sub("", subject)), []
        while verb := _LEADING_VERB.match(title):
            verbs.append(verb)
            title = verb["tags"] + title[verb.end() :]
        deeds = [
            _Deed(reference, bool(deed["revert"]), bool(deed["partly"]))
            for deed in _DEED.finditer(text)
            for reference in re.findall(_REFERENCE, deed["references"])
        ]
        return cls(
            commit,
            time,
            committer == "noreply@github.com",
            re.sub(r"\W+", "", title.partition(_ELLIPSIS)[0]).lower(),
            _ELLIPSIS in title,
            bool(verbs),
            sum(bool(verb["revert"]) for verb in verbs) % 2 == 1,
            any(verb["partly"] for verb in verbs),
            frozenset(own + _REVIEW.findall(text)),
            frozenset(numbers),
            (*deeds, *(_Deed(picked, False, False) for picked in _PICKED.findall(text))),
        )

    def has_title(self, title: str) -> bool:
        return self.title == title or (
            self.is_cut and len(self.title) >= _SHORTEST_CUT and title.startswith(self.title)
        )

    def names(self, number: str) -> bool:
        return number in self.numbers_in_subject or number in self.own_numbers


class Event(NamedTuple):
    commit: str
    has_change: bool | None  # after the commit. None if it took or reverted only a part


def follow(number: str, messages: Sequence[Message]) -> list[Event]:
    """What `messages`, parents first, do to the change with this number. To mention it is to do nothing."""
    claims = [message for message in messages if number in message.own_numbers]
    original = min(claims, key=lambda message: (not message.is_merged_by_github, message.time), default=None)
    title = original.title if original else ""
    # A reland often has the same title and a new number. So do some changes that only belong to one series.
    namesakes = [message for message in messages if title and message.has_title(title)]
    titled = {each.commit for each in namesakes if each.is_wrapped or each.names(number)}
    titled |= {each.commit for pair in pairwise(namesakes) if pair[0].reverts or pair[1].reverts for each in pair}
    states: dict[str, bool | None] = {number: True}  # by each name of the commits so far
    events = []
    for message in messages:
        deed = next(((each, name) for each in message.deeds for name in states if _is_same(each.reference, name)), None)
        if original and message.commit in titled:
            state = None if message.partly and message is not original else message.reverts == original.reverts
        elif message is original:
            state = True
        elif message.is_wrapped and message.names(number) and title in message.title:
            state = None if message.partly else not message.reverts
        elif deed:
            before = states[deed[1]]
            state = None if deed[0].partly or before is None else before != deed[0].reverts
        elif number in message.own_numbers and number.startswith("D") and not message.reverts:
            state = True
        else:
            continue
        states |= dict.fromkeys({message.commit, *message.own_numbers} - {number}, state)
        events.append(Event(message.commit, state))
    return events


def _is_same(reference: str, name: str) -> bool:
    return reference == name or (len(name) >= 40 and len(reference) >= 7 and name.startswith(reference))
