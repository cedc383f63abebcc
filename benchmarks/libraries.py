"""Compares what emr-lint takes for granted about common libraries with the libraries themselves.

    python -m benchmarks.libraries JAR... [--sources FOLDER]

It checks the outlines, the classes that declare no checked exception, and the unchecked exceptions. Classes
that are in none of the jars, nor in the sources, are named.
"""

import argparse
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from emr_lint.java.declarations import read_java
from emr_lint.java.source import decode
from emr_lint.project.config import Config
from emr_lint.project.snapshot import Snapshot
from emr_lint.semantics.index.classes import (
    CONSTRUCTOR,
    PROTECTED,
    PUBLIC,
    STATIC,
    VARARGS,
    ClassInfo,
    MethodInfo,
)
from emr_lint.semantics.index.lookup import Index
from emr_lint.semantics.index.outlines import OUTLINES
from emr_lint.semantics.index.quiet_libraries import QUIET, UNCHECKED, is_quiet, is_unchecked
from emr_lint.semantics.typer.exceptions import is_checked
from emr_lint.semantics.typer.expressions import Typer
from emr_lint.semantics.typer.overloads import of_arity
from emr_lint.semantics.types import RUNTIME_EXCEPTION, ArrayType, ClassType, Type, TypeVariable, Wildcard


def shape(type: Type, variables: list[TypeVariable]) -> object:
    """Alike for types that differ only in the names of their variables."""
    if isinstance(type, ClassType):
        return type.name, *(shape(each, variables) for each in type.arguments)
    if isinstance(type, ArrayType | Wildcard):
        return shape(type[0], variables), *type[1:]
    return variables.index(type) if isinstance(type, TypeVariable) else type.name


def signature(method: MethodInfo) -> str:
    variables = [*method.owner.type_parameters, *method.type_parameters]
    bounds = [bound for each in method.type_parameters for bound in each.bounds]
    types = [bounds, method.parameters, [method.result], method.thrown]
    shapes = [[shape(each, variables) for each in some] for some in types]
    return f"{method.flags & (PUBLIC | STATIC | VARARGS)} {shapes}"


def outline_faults(outline: ClassInfo, real: ClassInfo) -> Iterator[str]:
    for name in outline.method_names:
        visible = [each for each in real.methods(name) if each.flags & PUBLIC]
        for count in {len(each.parameters) for each in outline.methods(name)}:
            ours, theirs = (
                {*map(signature, of_arity(each, count))} for each in (outline.methods(name), visible)
            )
            if ours != theirs:
                yield f"{real.name}.{name}: only here {ours - theirs or ''}, only there {theirs - ours or ''}"


def quiet_faults(typer: Typer, name: str) -> Iterator[str]:
    for info in filter(None, map(typer.unit.find, typer.hierarchy.ancestry(ClassType(name)).types)):
        for called in [*info.method_names, *[CONSTRUCTOR] * (info.name == name)]:
            is_inherited = info.name != name and called == CONSTRUCTOR
            for method in (
                info.methods(called) if info.name != "java.lang.Object" and not is_inherited else ()
            ):
                is_visible = method.flags & (PUBLIC | PROTECTED) == PUBLIC
                if (
                    is_visible
                    and is_quiet(name, called)
                    and any(is_checked(typer, each) is not False for each in method.thrown)
                ):
                    yield f"{name}.{called} throws {[getattr(each, 'name', '') for each in method.thrown]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", type=Path, nargs="+")
    parser.add_argument("--sources", type=Path, help="the root of some packages")
    arguments = parser.parse_args()
    paths = [
        name for jar in arguments.jars for name in zipfile.ZipFile(jar).namelist() if name.endswith(".class")
    ]
    snapshot = None
    if root := arguments.sources and arguments.sources.resolve():
        snapshot = Snapshot(Config(root, root))
        paths += [each.relative_to(root).as_posix() for each in root.rglob("*.java")]
    names = sorted({path.rpartition(".")[0].replace("/", ".") for path in paths})
    typer, outlined = Typer(Index(snapshot, arguments.jars).unit(read_java(decode(b"")))), Index()
    faults, methods, quiet = [], 0, list(filter(re.compile("|".join(QUIET)).fullmatch, names))
    for name in names:
        outline = outlined.find(name, "") if name.rpartition(".")[0] in OUTLINES else None
        if outline and (real := typer.unit.find(name)):
            faults += outline_faults(outline, real)
            methods += sum(len(outline.methods(each)) for each in outline.method_names)
    faults += [fault for name in quiet for fault in quiet_faults(typer, name)]
    unchecked = list(filter(is_unchecked, names))
    faults += [
        f"{name} may be checked"
        for name in unchecked
        if not typer.hierarchy.is_subclass(ClassType(name), RUNTIME_EXCEPTION)
    ]
    for classes in (*QUIET, *UNCHECKED):
        if not any(re.fullmatch(classes, name) for name in quiet + unchecked):
            print(f"Not found: {classes}")
    print(
        *sorted(set(faults)),
        f"{methods} outlined methods, {len(quiet)} quiet classes, {len(unchecked)} unchecked exceptions",
        f"{len(set(faults))} faults",
        sep="\n",
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
