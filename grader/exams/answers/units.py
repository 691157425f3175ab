"""The words that may follow a number. They are listed, since one such as `million` or `squared` changes its value."""

_KINDS = """
    training test validation trainable learnable free hidden input output support data distinct nearest principal
    decision leaf gradient time weight bias true false misclassified total
"""
_NOUNS = """
    bit nat byte parameter param weight bias example sample point instance observation record row column entry value
    number step iteration epoch update round pass batch minibatch fold fit run trial mistake error misclassification
    unit pixel node neuron feature dimension component cluster layer token word character time model tree stump split
    leaf leaves level vote neighbour neighbor vector class label filter kernel channel map cell gate state term
    coefficient input output prediction positives negatives operation multiplication addition comparison distance
    image email message document case item patient customer student user person people house second minute hour day
    week month year metre meter km cm mm mile kg gram dollar euro pound
"""


def _forms(noun: str) -> str:
    if noun.endswith("ry"):
        return f"{noun[:-1]}(?:y|ies)"
    return noun + ("(?:es)?" if noun.endswith(("s", "ch")) else "s?")


UNIT = f"(?:(?:{'|'.join(_KINDS.split())}) )?(?:{'|'.join(map(_forms, _NOUNS.split()))})"
