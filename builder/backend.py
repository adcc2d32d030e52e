"""Setuptools' hooks, but that a build asks for a compiler where the machine has none."""

import sys

from setuptools.build_meta import (
    build_editable,
    build_sdist,
    build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

from builder.toolchain import ZIG, obstacle, own_compiler

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    if reason := obstacle():
        sys.exit(reason)
    return [] if own_compiler() else [ZIG]


get_requires_for_build_editable = get_requires_for_build_wheel
