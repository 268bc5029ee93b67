"""The glider in every format, and a way to read text that gives warnings."""

import warnings

from hashlife import Pattern, PatternWarning

GLIDER_TEXTS = {
    "rle": "#N Glider\n#C période 4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bare rle": "bo$2bo$\n3o!\n",
    "plaintext": "!Name: Glider\n!période 4\n.O.\n..O\nOOO\n",
    "bare plaintext": ".*\n..*\n***\n",
    "life105": "#Life 1.05\n#D période 4\n#N\n#P 0 0\n.*\n..*\n***\n",
    "life106": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2]\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "apgcode": "xq4_456\n",
    "dblife": "! période 4\n1k1h@!\n.O\n2.O\n3O\n",
    "digits": "010\n001\n111\n",
    "csv grid": "0,1,0\n0,0,1\n1,1,1\n",
    "csv list": "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "numpy": "[[0 1 0]\n [0 0 1]\n [1 1 1]]\n",
    "json": '{"name": "Planeur léger",\n"cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}\n',
}


def read_with_warnings(text, rule=None):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PatternWarning)
        return Pattern.from_text(text, rule), [str(warning.message) for warning in caught]
