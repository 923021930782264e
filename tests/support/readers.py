"""Readers that go wrong. They run in the readers' process, so they are found by their names."""

import os
import time

from engine.documents.formats import read_single


def crashing_on_bad_files(name, *arguments, **options):
    return os.abort() if name.startswith("bad") else read_single(name, *arguments, **options)


def hanging(progress):
    time.sleep(60)


def taking(size, progress):
    return len(bytearray(size))


def reporting(progress):
    progress("Reading", 0, 1)
    return "an answer that nobody waits for"
