"""The `labgames` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from labgames.lab import precompile, workspace

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.callback()
def main() -> None:
    """Play a game design in JupyterLab, then ask a million simulated players about it."""


@app.command()
def lab(
    folder: Annotated[Path, typer.Argument(help="Your workspace.", file_okay=False)] = Path(),
    port: Annotated[int, typer.Option(help="The first port to try.", min=1, max=65535)] = 8888,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    compile_ahead: Annotated[
        bool, typer.Option(help="Compile the games for simulation, in the background.")
    ] = True,
) -> None:
    """Start JupyterLab in FOLDER, after adding the notebooks, designs and docs that it lacks."""
    from jupyterlab.labapp import LabApp  # slow to import, and --help does without it

    from labgames.lab.server import without_news

    folder = folder.expanduser()
    try:
        if added := workspace.fill(folder):
            typer.echo(f"Added {len(added)} files. Those that were there are unchanged.")
    except OSError as error:
        raise typer.BadParameter(f"cannot write there: {error}", param_hint="FOLDER") from None
    settings = {"page_config_hook": without_news}
    server = LabApp.initialize_server(
        lab_arguments(folder, port, browser), tornado_settings=settings
    )
    with precompile.in_the_background() if compile_ahead else nullcontext():
        server.start()


def lab_arguments(folder: Path, port: int, browser: bool) -> list[str]:
    return [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        f"--LabApp.open_browser={browser}",
        f"--LabApp.default_url=/lab/tree/{workspace.START_HERE}",
        "--ServerApp.kernel_websocket_connection_class=labgames.lab.server.PromptConnection",
        # Containers run as root. The server still listens on loopback alone, behind its token.
        "--ServerApp.allow_root=True",
    ]
