"""Loaded by Schemathesis. Made-up ids stop at a 404, so most are swapped for real ones."""

import json
import os
import re
import zlib

import schemathesis

# By list, such as `gatte/tickets`.
IDS = json.loads(os.environ["FUZZING_IDS"])
NOWHERE = os.environ["FUZZING_NOWHERE"]
REFERENCES = {
    "session": "consultor/sessions",
    "dataset": "consultor/datasets",
    "product": "pachai/products",
    "conversation": "pachai/conversations",
    "finding": "consultor/evidence",
    "supersedes": "pachai/verdicts",
    "lead": "gatte/leads",
    "customer": "gatte/customers",
    "contact": "contacts",
}


def real(records, made_up):
    """The same made-up value always gives the same id. One in five is kept."""
    known, draw = IDS.get(records), zlib.crc32(ascii(made_up).encode())
    return known[draw // 5 % len(known)] if known and draw % 5 else made_up


@schemathesis.hook
def before_call(context, case, kwargs):
    found = re.match(r"/api/v1/(.+?)/\{(\w+)\}", case.operation.path)
    if found and found[2] in (case.path_parameters or {}):
        records, name = found.groups()
        case.path_parameters[name] = real(records, case.path_parameters[name])
    for values in (case.body, case.query):
        if not hasattr(values, "keys"):
            continue
        for name in REFERENCES.keys() & values.keys():
            values[name] = real(REFERENCES[name], values[name])
        # The product calls a channel's or a source's address, so a made-up one never reaches it.
        for name in {"base_url", "url"} & values.keys():
            values[name] = NOWHERE
