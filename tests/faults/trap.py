"""Runs inside a process under test, and signals it at a chosen point."""

import os
import pkgutil


def trap(signal, when, function):
    owner_name, _, name = function.rpartition(".")
    owner = pkgutil.resolve_name(owner_name)
    original = getattr(owner, name)

    def trapped(*arguments, **keywords):
        setattr(owner, name, original)
        if when == "after":
            original(*arguments, **keywords)
        os.killpg(os.getpid(), signal)
        while True:  # The signal ends this.
            pass

    setattr(owner, name, trapped)
