"""The questionnaire as one self-contained page. It is given only the code, so it cannot leak a flag."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.jvm import JavaLexer

from emr_lint.lab.survey.records import FORMAT_VERSION, SCALE
from emr_lint.reports.html.templates import template


def survey_id(codes: Sequence[str]) -> str:
    """Ties the answers and the key to one page."""
    return sha256(json.dumps(list(codes)).encode()).hexdigest()[:16]


def render(codes: Sequence[str]) -> str:
    script = files(__package__).joinpath("page.js").read_text("utf-8")
    formatter = HtmlFormatter(style="xcode", nowrap=True)
    return template(__package__, "page.html").render(
        survey=survey_id(codes),
        version=FORMAT_VERSION,
        scale=SCALE,
        # Pygments escapes the code; the lines stay as they are, so the template can number them.
        methods=[highlight(code, JavaLexer(), formatter).removesuffix("\n").split("\n") for code in codes],
        colours="\n".join(formatter.get_token_style_defs("pre")),  # type: ignore[no-untyped-call]
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
