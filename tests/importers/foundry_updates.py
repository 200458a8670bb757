"""Applies an export to an actor's file, as the manual's macro does in Foundry."""

from copy import deepcopy

from emberwheel.operations.library import resolve


def merge(document, changes):
    """Foundry merges objects, replaces everything else, and would split a dotted key."""
    for key, value in changes.items():
        assert "." not in key
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            merge(document[key], value)
        else:
            document[key] = deepcopy(value)


def export(sheet):
    return resolve("sheets/export", {"sheet": sheet, "format": "foundry"})


def applied(file, sheet):
    changes, actor = export(sheet), deepcopy(file)
    merge(actor, changes["actor"])
    sent = {each["_id"]: each for each in changes["update_items"] + changes["create_items"]}
    items = {
        id: each
        for each in actor["items"]
        if (id := each["_id"]) not in changes["delete_items"]
        and (id in sent or not id.startswith("Ember"))
    }
    for each in changes["create_items"]:
        items.setdefault(each["_id"], {})
    for id in sent.keys() & items.keys():
        merge(items[id], sent[id])
    return actor | {"items": [*items.values()]}
