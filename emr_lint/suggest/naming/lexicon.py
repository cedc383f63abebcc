"""The English that method names are made of."""

import re
from functools import lru_cache

from emr_lint.java.words import Words, words_of

MOST_WORDS = 4


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERBS = listed(
    """
    abort accept accumulate acquire activate adapt add adjust advance aggregate align allocate allow analyze
    announce append apply approve archive assemble assert assign attach attempt audit authenticate authorize
    await backup begin bind broadcast build bump cache calculate call can cancel capture cast change charge
    check choose classify clean cleanup clear clone close collect combine commit compare compile complete
    compose compress compute concat configure confirm connect consolidate construct consume contains convert
    copy correct count create deactivate decode decrement decrypt define delete deliver demote deploy
    deregister derive describe deserialize destroy detach detect determine disable discard disconnect
    discover dismiss dispatch display dispose download drain draw drop dump duplicate edit emit enable
    encode encrypt enforce enqueue enrich ensure enter erase escape estimate evaluate evict exclude execute
    exit expand expire explain export extract fail fetch fill filter finalize find finish fire fix flatten
    flush format forward free gather generate get grant grow guess handle has hide identify import include
    increment infer ingest init initialize inject insert install instantiate instrument interpolate
    interrupt introspect invalidate invoke is iterate join kill launch leave link list load locate lock log
    lookup make map mark marshal mask match matches measure merge migrate modify mount move needs negotiate
    normalize notify obtain offer open pack pad paint parse patch pause perform persist pick place play poll
    pop populate post prepare prepend print process promote propagate provision prune publish pull purge
    push put query raise read rebalance rebuild recalculate receive reconcile reconnect record recover
    recreate redirect reduce refresh refund regenerate register reindex reject release reload remove rename
    render renew reopen reorder repair replace replay replicate report request require reschedule reserve
    reset resize resolve respond restart restore restrict resume retain retrieve retry reverse revert revoke
    rewrite rollback rotate run sanitize save scale scan schedule search seek select send serialize set
    setup shift should show shutdown sign skip sleep sort spawn split start stop store strip submit
    subscribe substitute subtract sum supports suspend swap sync synchronize terminate test throw to toggle
    tokenize track transfer transform translate traverse trigger trim truncate unbind undo uninstall unlink
    unlock unmarshal unpack unregister unschedule unset unsubscribe unwrap update upgrade upload validate
    verify visit wait walk warn withdraw wrap write
    """
)
QUESTIONS = listed("are can contains has is matches needs should supports")
# Unlike `update` or `request`, these cannot be read as nouns.
ONLY_VERBS = listed("add apply create do execute find get is maybe remove validate")
# They may stand before a name's verb, as in `doSend`.
_BEFORE_VERB = listed("async batch bulk do force inner internal maybe on quietly safe safely try")

ARTICLES = listed("a an the this that these those our its their any some it them we s all each every")
LINKS = listed(
    """
    about after against and are as at be because been before but by can cannot could did does don for from
    has have here if in into is may must no not of on only or out over per should since so than then there
    to too unless until up using via was were what when where whether which while will with within without
    would
    """
)
# They name how a value is held, not what it means.
_PLUMBING = listed(
    """
    arg args arr big bool boolean buf char cur curr decimal double dto ex float impl int integer iter
    iterator len long my num obj opt optional override res ret retval rv sb short str temp the this tmp util
    utils val void
    """
)
# Alone, they say nothing of a method.
VAGUE = listed(
    """
    all array buffer builder class collection context count ctx current data element end entry first flag
    hash index info instance it item json key last linked list map method new next object one other out
    output ref result results return self set size start string strings stream super to type value values
    """
)
_ABBREVIATIONS = dict(
    pair.split(":")
    for pair in listed(
        """
        amt:amount attr:attribute attrs:attributes cfg:config cmd:command cnt:count conn:connection
        ctx:context desc:description elem:element idx:index mgr:manager msg:message pkg:package
        prop:property props:properties req:request resp:response stmt:statement svc:service var:variable
        """
    )
)
_TO = re.compile(r"(?<=[a-z]{3})2([a-z])(?=[a-z]{2})")
_KEPT_LINKS = ("after", "before", "not")
_NUMBERED = listed("base http int ipv md sha utf")
_IRREGULAR = {
    "child": "children",
    "cookie": "cookies",
    "index": "indexes",
    "matrix": "matrices",
    "movie": "movies",
    "parenthesis": "parentheses",
    "person": "people",
    "vertex": "vertices",
}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()} | {"indices": "index", "zeroes": "zero"}
_NO_PLURALS = listed(
    """
    always atlas aws canvas cors dns does has https jaas jms jws kerberos pkcs pos qos series sms tls was
    xmlns yes
    """
)
_PLURALS_WITH_ES = ("sses", "xes", "tches", "nches", "rches", "shes", "tuses", "iases")
_UNCOUNTED = (
    "s",
    "ed",
    "ing",
    "paid",
    "valid",
    "data",
    "children",
    "info",
    "information",
    "content",
    "text",
    "people",
)


def verb_of(word: str) -> str:
    """The verb that `word` is a form of, as in `creates` and `copying`, or else nothing."""
    if word in VERBS:
        return word
    for ending, stem_ending in (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e")):
        if word.endswith(ending) and (stem := word.removesuffix(ending) + stem_ending) in VERBS:
            return stem
    return word[:-4] if word.endswith("ing") and word[:-4] in VERBS else ""


def spelt_out(word: str) -> str:
    return _ABBREVIATIONS.get(word) or {"param": "parameter", "params": "parameters"}.get(word, word)


def _words_in(name: str) -> Words:
    """An add-on is one word, and the 2 of `user2role` is another."""
    return words_of(_TO.sub(lambda found: f"To{found[1].upper()}", name.replace("ddOn", "ddon")))


@lru_cache(maxsize=1 << 14)
def split_name(name: str) -> tuple[str, Words]:
    """A method's verb, if it has one, and the noun after it."""
    words = _words_in(name)
    if len(words) > 1 and words[0] in _BEFORE_VERB:
        words = words[1:]
    if len(words) > 1 and words[1] in ("up", "down") and words[0] + words[1] in VERBS:
        words = (words[0] + words[1], *words[2:])
    if len(words) > 1 and words[0] in ("un", "re") and words[1] in VERBS:
        return words[0] + words[1], trimmed(words[2:])
    if words and words[0] in ("print", "println", "printf"):
        return "print", trimmed(words[1:])
    return (words[0], trimmed(words[1:])) if words and words[0] in VERBS else ("", trimmed(words))


@lru_cache(maxsize=1 << 14)
def noun_of(name: str) -> Words:
    return trimmed(_words_in(name))


@lru_cache(maxsize=1 << 14)
def trimmed(words: Words) -> Words:
    """Without what no reader wants in a name, and short enough for one. It may be empty."""
    kept = [
        _ABBREVIATIONS.get(word, word)
        for before, word in zip(("", *words), words, strict=False)
        if (before in _NUMBERED if word.isdigit() else len(word) > 1 and word not in _PLUMBING)
    ]
    while (
        kept and (kept[0] in LINKS or kept[0] in ARTICLES or kept[0].isdigit()) and kept[0] not in _KEPT_LINKS
    ):
        del kept[0]
    if kept[-2:] in (["param", "name"], ["parameter", "name"]) and kept[:-2]:
        del kept[-2:]
    if len(kept) > MOST_WORDS:
        kept = list(before_link(tuple(kept))[-MOST_WORDS:])
    while kept and (kept[-1] in LINKS or kept[-1] in ARTICLES):
        kept.pop()
    return tuple(kept) if sum(map(len, kept)) >= 3 or kept == ["id"] else ()


def before_link(words: Words) -> Words:
    """`user` of `user by name`."""
    return words[: next((at for at, word in enumerate(words) if at and word in LINKS), len(words))]


def is_telling(words: Words) -> bool:
    return not VAGUE.issuperset(words)


def is_filler(word: str) -> bool:
    return len(word) < 2 or word.isdigit() or word in VAGUE or singular(word) in _PLUMBING or word == "enum"


def is_plural(word: str) -> bool:
    has_ending = len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "ias"))
    return word in _SINGULARS or (has_ending and word not in _NO_PLURALS)


def plural(words: Words) -> Words:
    if not words or before_link(words) != words:
        return words
    *rest, last = words
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif last.endswith(("ss", "us", "x", "ch", "sh", "ias")):
        last += "es"
    elif last.endswith("y") and last[-2:-1] not in "aeiou":
        last = last[:-1] + "ies"
    elif not last.endswith(_UNCOUNTED) and not last.isdigit():
        last += "s"
    return (*rest, last)


@lru_cache(maxsize=1 << 14)
def singular(word: str) -> str:
    if not is_plural(word):
        return word
    if word in _SINGULARS:
        return _SINGULARS[word]
    return word[:-3] + "y" if word.endswith("ies") else word[: -2 if word.endswith(_PLURALS_WITH_ES) else -1]
