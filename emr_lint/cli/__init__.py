"""The command line, and the one boundary where failures become messages and exit codes."""

import os
import sys
from contextlib import suppress

import click

from emr_lint import __version__
from emr_lint.base.errors import EmrLintError
from emr_lint.cli.lazy import LazyGroup
from emr_lint.cli.output import notify

EXIT_POLICY = 1
EXIT_FAILURE = 2
EXIT_INTERRUPTED = 130

COMMANDS = {
    "check": ("check:check", "Check files, staged changes or a range of commits."),
    "hook": ("check:hook", "Check what is being committed or pushed; pre-commit's entry point."),
    "explain": ("explain:explain", "Show a method's reasons and its five best extractions."),
    "fix": ("fix:fix", "Extract lines into a new method."),
    "metrics": ("metrics:metrics", "Print the metrics and score of every method."),
    "names": ("names:names", "List names that break the project's own conventions."),
    "lsp": ("lsp:lsp", "Serve findings and fixes to an editor."),
    "review": ("review:review", "Comment on pull and merge requests, and collect feedback."),
    "action": ("action:action", "Check a GitHub Actions event; the GitHub Action's entry point."),
    "lab": ("lab:lab", "Mine git history, train models and evaluate them."),
}


@click.group(cls=LazyGroup, package=__name__, lazy=COMMANDS)
@click.version_option(__version__, prog_name="emr-lint")
def emr_lint() -> None:
    """Finds the Java methods worth splitting, says which lines to extract, and extracts them.

    Exit codes: 0 passed, 1 the policy failed, 2 the tool could not do its job.
    """


def run() -> int:
    """Runs the command in `sys.argv`, and gives its exit code."""
    try:
        status = emr_lint.main(prog_name="emr-lint", standalone_mode=False)
        with suppress(BrokenPipeError):
            sys.stdout.flush()
    except SystemExit as leaving:
        # click ends shell completion this way.
        return leaving.code if isinstance(leaving.code, int) else EXIT_FAILURE
    except click.ClickException as error:
        error.show()
        return EXIT_FAILURE
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted.", EXIT_INTERRUPTED)
    except (EmrLintError, OSError) as error:
        return _fail(str(error))
    except Exception as error:
        if os.environ.get("EMR_LINT_DEBUG"):
            raise
        return _fail(
            f"internal error: {error!r}. Please report it; EMR_LINT_DEBUG=1 shows where it happened."
        )
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int = EXIT_FAILURE) -> int:
    for line in f"emr-lint: {message}".split("\n"):
        notify(line)
    return status
