"""The numbers and titles here are made up."""

import pytest

from irupgrade.revisions.landings import Message, follow

TITLE = "[mlir][toy] Make the shape an operand"
LANDING = f"{TITLE} (#500)"
REVERT = f'Revert "{TITLE} (#500)" (#510)'
FIRST, SECOND = (str(digit) * 40 for digit in (1, 2))


def states(*texts, number="500", merged=()):
    """What each message does to the change: + or -, ? for a part of it, and . for nothing."""
    messages = [
        Message.parse(str(place + 1) * 40, place, "noreply@github.com" if place in merged else "", text)
        for place, text in enumerate(texts)
    ]
    events = dict(follow(number, messages))
    return "".join({True: "+", False: "-", None: "?", "": "."}[events.get(each.commit, "")] for each in messages)


@pytest.mark.parametrize(
    "text",
    [
        REVERT,
        f'Revert "{TITLE}" (#510)\n\nReverts llvm/llvm-project#500',
        f'Revert "{TITLE}"',
        f"Revert {TITLE} (#500)",
        f"[mlir] Unbreak the build\n\nThis reverts commit {FIRST}.",
        f"Undo two changes\n\nThey break a bot. This reverts commits abcdef123 and\n{FIRST[:12]}.",
        f"Undo two changes\n\nThis reverts the following commits:\n* abcdef123\n* {FIRST[:12]}",
        "Back out\n\nReverts https://github.com/llvm/llvm-project/pull/500",
        "[mlir] Revert #500 (#510)",
        f'Revert "[mlir] Another (#499)" and "{LANDING}"',
    ],
)
def test_a_revert(text):
    assert states(LANDING, text) == "+-"


@pytest.mark.parametrize(
    "text",
    [
        f'Reapply "{LANDING}" (#510) (#520)',
        f'Reland "{TITLE}" (#520)',
        f"[Reland] {TITLE} (#520)",
        "[mlir][toy] Re-land: Make the shape an operand (#520)",
        f"{TITLE} (#520)",
        f'Reapply "{TITLE[:-3]}\u2026 (#520)',
        f'Revert "{REVERT}" (#520)',
        f"Try again (#520)\n\nThis reverts commit {SECOND}.",
        "Try again (#520)\n\nThis is a reland of #500, with a fix.",
        "Try again (#520)\n\nReverts llvm/llvm-project#510",
    ],
)
def test_a_reland(text):
    assert states(LANDING, REVERT, text) == "+-+"


@pytest.mark.parametrize(
    "text",
    [
        "[bazel] Port #500 (#501)",
        "[mlir] Fix a warning after (#500) (#501)",
        "[mlir] Fix a test (#501)\n\nA follow-up to (#500), instead of reverting #500.",
        'Revert "[mlir] Fix a warning after (#500)"',
        'Revert "Another" (#502)\n\nReverts llvm/llvm-project#499. It conflicts with #500.',
        "Another (#5000)",
        "Another (#1500)\n\nReverts #5001",
        'Revert "[mlir][other] Make the shape an operand"',
    ],
)
def test_a_mention_does_nothing_wherever_it_stands(text):
    assert states(text, LANDING, text, REVERT, text) == ".+.-."


def test_a_subject_that_ends_with_the_number_of_another_change():
    assert states("Prepare for (#500)", LANDING, REVERT, "Clean up after (#500)", merged=[1]) == ".+-."


def test_the_number_of_a_second_landing_finds_the_first():
    assert states(f"{TITLE} (#400)", f'Revert "{TITLE}" (#410)', f'Reland "{TITLE}" (#500)') == "+-+"


def test_changes_of_a_series_share_a_title_and_no_more():
    assert states(f"{TITLE} (#400)", LANDING, f"{TITLE} (#600)") == ".+."
    assert states(f"{TITLE} (#400)", LANDING, REVERT) == ".+-"


@pytest.mark.parametrize(
    "text",
    [LANDING, f"release/20.x: {LANDING} (#530)", f"A backport (#530)\n\n(cherry picked from commit {FIRST})"],
)
def test_a_cherry_pick(text):
    assert states(LANDING, text) == "++"


def test_a_partial_revert_leaves_it_open():
    assert states(LANDING, f'Partially revert "{LANDING}"', f"Again\n\nThis partially reverts commit {FIRST}") == "+??"


def test_a_change_that_is_itself_a_revert():
    assert states(f'Revert "{TITLE}" (#500)', f'Reapply "{TITLE}" (#510)') == "+-"


def test_a_revert_of_a_change_from_before_the_history_that_is_read():
    assert states(REVERT) == "-"


def test_a_review():
    trailer = "\n\nDifferential Revision: https://reviews.llvm.org/D500"
    texts = [
        f"Earlier\n\nNeeded by D500.{trailer}1",
        TITLE + trailer,
        f'Revert "{TITLE}"{trailer}',
        f"Another title{trailer}",
        "Revert D500",
    ]
    assert states(*texts, number="D500") == ".+-+-"
