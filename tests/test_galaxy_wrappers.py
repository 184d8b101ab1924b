"""The wrappers against the command line, with no server."""

import re
from xml.etree import ElementTree

import pytest

import enzyclass
from enzyclass.cli.parser import build_parser
from tests.support import ROOT

TOOLS = ROOT / "galaxy" / "tools"
MACROS = ElementTree.parse(TOOLS / "macros.xml").getroot()
STAGES = build_parser()._subparsers._group_actions[0].choices
# Set by Galaxy, or by a choice among datasets rather than by a field of the option's name.
WIRED = {"help", "version", "quiet", "debug", "threads", "out", "model", "database", "profiles"}
WIRED |= {"input", "labelled", "predictions", "tsv", "ss3_dir"}
NOT_OFFERED = {
    "predict": {"partial", "classifier", "secondary", "secondary_model", "encoder", "descriptors"},
    "train": {"checkpoints", "run", "device", "engine", "secondary_model", "encoder"}
    | {"embeddings", "keep_out", "structures"},
    "motifs": {"secondary"},
}


def fields(element):
    for child in element.iter():
        if child.tag == "expand":
            yield from fields(MACROS.find(f"xml[@name='{child.get('macro')}']"))
        elif child.tag == "param" and child.get("argument"):
            yield child


@pytest.mark.parametrize("file", sorted(TOOLS.glob("enzyclass_*.xml")), ids=lambda file: file.stem)
def test_options_defaults_and_image_match(file):
    stage, tool = file.stem.removeprefix("enzyclass_"), ElementTree.parse(file).getroot()
    assert tool.find("expand[@macro='stage']").get("stage") == stage
    assert re.search(rf'\]="[^"]*\b{stage}\b', (ROOT / "containers" / "build").read_text())
    assert f"enzyclass-{stage} " in tool.findtext("command")
    actions = {action.dest: action for action in STAGES[stage]._actions}
    offered = {
        field.get("argument")[2:].replace("-", "_"): field for field in fields(tool.find("inputs"))
    }
    assert offered.keys() == actions.keys() - WIRED - NOT_OFFERED.get(stage, set())
    for name, field in offered.items():
        default, options = actions[name].default, field.findall("option")
        chosen = [own.get("value") for own in options if own.get("selected")]
        if (stage, name) == ("predict", "method"):
            assert [own.get("value") for own in options] == [*actions[name].choices, "naive-bayes"]
        elif actions[name].choices:
            assert [own.get("value") for own in options] == list(actions[name].choices)
            assert chosen == [default] * bool(default)
        elif field.get("type") == "boolean":
            assert field.get("checked") == str(default).lower()
        else:
            assert field.get("value") == (None if default in (None, []) else str(default))


def test_the_version_is_the_packages():
    assert MACROS.findtext("token[@name='@TOOL_VERSION@']") == enzyclass.__version__
