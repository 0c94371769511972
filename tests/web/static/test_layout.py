"""The page's source keeps its shape: folders import downwards, and state lives in controllers."""

import re

from tavern_dice.web.app import STATIC

SCRIPTS = STATIC / "js"
SOURCES = {path: path.read_text("utf-8") for path in SCRIPTS.rglob("*.js")}
LAYERS = [
    "shared",
    "faces boards invite",
    "dens stage",
    "referee campaign",
    "table/controller",
    "table/contests table/night",
    "front table/scene",
    "table/dialogs",
    "table/host",
    "table/frame table/dock",
    "table/show",
    ".",
]
"""The lowest first. A folder may import only itself and those on earlier lines."""
LAYER_OF = {folder: at for at, folders in enumerate(LAYERS) for folder in folders.split()}


def folder_of(path):
    return path.resolve().parent.relative_to(SCRIPTS.resolve()).as_posix()


def test_folders_import_downwards_only():
    imports = [
        (path, path.parent / target)
        for path, source in SOURCES.items()
        for target in re.findall(r'(?:from |(?:await |\[|Reload\()import\()"(\.[^"]+)"', source)
    ]
    across = {(folder_of(path), folder_of(target)) for path, target in imports}
    assert len(across) > 20
    assert [(own, other) for own, other in across if own != other and LAYER_OF[other] >= LAYER_OF[own]] == []


def test_no_module_has_a_variable_of_its_own():
    assert [
        path.name for path, source in SOURCES.items() if re.search(r"(?m)^(export )?(let|var) ", source)
    ] == []


def test_one_file_knows_of_the_pocket_edition():
    assert [
        path.name for path, source in SOURCES.items() if re.search(r"(?i)pocket(?!ed|s| it)", source)
    ] == ["platform.js"]
