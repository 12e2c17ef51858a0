"""Telling that stored data has been changed by accident or by hand. It is no signature."""

import hashlib
import json


def checksum(content: object) -> str:
    # Keys keep their order, which is that of a design's foods and fruits.
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
