"""What verbs claim. A call's verb tells what kind of effect it has, and a name's must fit the effects."""

from emr_lint.suggest.naming.lexicon import listed

_VERBS_OF_KIND = {
    "add": "add attach bind collect enqueue include offer push put register",
    "text": "append prepend",
    "set": "assign configure disable enable init initialize mark populate set setup fill increment",
    "remove": "clear delete deregister destroy detach discard drop erase evict invalidate prune purge remove"
    " unregister",
    "write": "draw dump emit flush paint print render serialize write",
    "log": "log warn",
    "check": "assert check enforce ensure fail reject require throw validate verify",
    "save": "commit insert persist save store",
    "send": "announce broadcast deliver dispatch fire notify post publish send submit",
    "close": "close disconnect dispose release shutdown stop terminate unlock",
}
_KINDS = {verb: kind for kind, verbs in _VERBS_OF_KIND.items() for verb in verbs.split()}
# They claim nothing.
PLAIN = ("handle", "process")
# Their result is a new object.
MAKING = listed("new build clone construct copy create generate instantiate make")
# They change something even where their result is used.
CHANGING = listed(
    """
    acquire approve await cancel commit complete decrement delete deploy dispatch execute increment insert
    install invoke persist poll pop post publish put register remove save schedule send start store submit
    update upload write
    """
)
# They change something if their result is a boolean.
TRYING = listed("add close connect create lock move offer push rename replace reserve retain set")
# They promise to change nothing.
ASKING = listed(
    """
    calculate choose compare compute count derive detect determine estimate extract find format get guess
    identify infer locate lookup measure pick resolve search select to
    """
)
# What follows one of these in a name is the result.
GIVING = ASKING | MAKING | listed("assemble collect fetch load prepare read retrieve")
# The kinds of effect that each of these verbs can stand for, whatever verbs the code itself uses.
COVERS = {
    verb: listed(kinds)
    for verb, kinds in {
        "add": "add text",
        "append": "text",
        "collect": "add",
        "set": "set",
        "init": "init set add",
        "populate": "set add init",
        "configure": "set add init",
        "update": "set add init remove update replace reset",
        "apply": "set add remove update",
        "remove": "remove",
        "cleanup": "remove close cancel reset",
        "close": "close",
        "write": "write",
        "log": "log",
        "check": "check",
        "validate": "check",
        "save": "save",
        "send": "send",
    }.items()
}


def kind_of(verb: str) -> str:
    return _KINDS.get(verb) or verb or "other"
