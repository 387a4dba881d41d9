"""Merging the progress of two devices, apart from any page."""

import json
import random

from tests.browser.node import call_practice_modules

PAGES = [["q1", "q2"], ["essay"]]


def merge_all(pairs):
    function = """([pairs, pages]) => pairs.map((pair) => {
        const [local, imported] = pair.map((json) => parseProgress(json).tables);
        mergeProgress(local, imported, pages);
        return JSON.parse(serializeProgress(local));
    })"""
    texts = [[json.dumps({"version": 2} | record) for record in pair] for pair in pairs]
    return call_practice_modules(["format", "merge"], function, [texts, PAGES])


def make_draft(text, time):
    return {"text": text, "ticks": [], "time": time}


def test_the_later_work_is_shown_and_the_earlier_is_kept():
    phone = {
        "results": {"a": "retry", "b": "done"},
        "resultTimes": {"a": 9, "b": 1},
        "drafts": {"q1": make_draft("old", 1), "essay": make_draft("On the bus", 9)},
        "exams": {"q1": {"marks": 3, "outOf": 5, "time": 2}},
    }
    laptop = {
        "results": {"a": "done", "c": "done"},
        "resultTimes": {"a": 5, "c": 5},
        "drafts": {"q2": make_draft("new", 5), "essay": make_draft("At home", 5)},
    }
    for merged in merge_all([(phone, laptop), (laptop, phone)]):
        assert merged["results"] == {"a": "retry", "b": "done", "c": "done"}
        assert merged["drafts"]["essay"] == make_draft("On the bus", 9) | {
            "alternatives": ["At home"]
        }
        assert [merged["drafts"][name]["text"] for name in PAGES[0]] == ["", "new"]
        assert merged["exams"] == {}
        assert merged["sittings"] == {"q1": [phone["exams"]["q1"] | {"answers": [["q1", "old"]]}]}


def generate_record(rng, times):
    def generate_score():
        return {"marks": rng.randrange(6), "outOf": 5, "time": next(times)}

    names = [name for name in ["q1", "q2", "essay", "removed"] if rng.random() < 0.7]
    return {
        "results": {name: rng.choice(["done", "retry"]) for name in names},
        "resultTimes": {name: next(times) for name in names},
        "drafts": {name: make_draft(f"<{rng.random()}>", next(times)) for name in names},
        "exams": {"q1": generate_score()} if rng.random() < 0.5 else {},
        "sittings": {"q1": [generate_score() | {"answers": []} for _ in range(rng.randrange(3))]},
    }


def list_scores(record):
    scores = [*record["exams"].values(), *record["sittings"]["q1"]]
    return [(score["time"], score["marks"]) for score in scores]


def test_a_merge_loses_no_text_or_score_in_either_order_and_can_be_repeated():
    rng = random.Random(4)
    times = iter(rng.sample(range(1, 10**6), 10**4))
    pairs = [(generate_record(rng, times), generate_record(rng, times)) for _ in range(200)]
    merges = merge_all(pairs)
    for (first, second), merged in zip(pairs, merges, strict=True):
        texts = [draft["text"] for side in (first, second) for draft in side["drafts"].values()]
        assert [text for text in texts if text not in json.dumps(merged)] == []
        assert sorted(list_scores(merged)) == sorted(list_scores(first) + list_scores(second))
    assert merge_all([pair[::-1] for pair in pairs]) == merges
    repeated = [(merged, pair[1]) for merged, pair in zip(merges, pairs, strict=True)]
    assert merge_all(repeated) == merges
