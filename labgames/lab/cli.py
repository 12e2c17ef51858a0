"""The `labgames` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from labgames import catalog, folders
from labgames.class_games.files import class_in, is_game_file
from labgames.contract.errors import InputError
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

    from labgames.lab.server import show_whole_file_names, without_news

    folder = folder.expanduser()
    try:
        if added := workspace.fill(folder):
            typer.echo(f"Added {len(added)} files. Those that were there are unchanged.")
    except OSError as error:
        raise typer.BadParameter(f"cannot write there: {error}", param_hint="FOLDER") from None
    show_whole_file_names()
    settings = {"page_config_hook": without_news}
    server = LabApp.initialize_server(
        lab_arguments(folder, port, browser), tornado_settings=settings
    )
    with precompile.in_the_background() if compile_ahead else nullcontext():
        server.start()


@app.command()
def share(
    game: Annotated[str, typer.Argument(help="A game's name, or a .py file with a class game.")],
    design: Annotated[
        list[str] | None,
        typer.Option(help="A preset or a design's file. Several make a blind A/B test."),
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to write.")] = Path("site"),
    level: Annotated[int | None, typer.Option(help="Play this level alone.")] = None,
    bot: Annotated[str | None, typer.Option(help="Who takes the other seats.")] = None,
    as_zip: Annotated[bool, typer.Option("--zip", help="Also write a zip, for itch.io.")] = False,
    serve: Annotated[bool, typer.Option("--serve", help="Preview it on this computer.")] = False,
    cdn: Annotated[
        bool, typer.Option("--cdn", help="Have the page load Python from the web. Needs no npm.")
    ] = False,
) -> None:
    """Write GAME as a web page that playtesters can play, and send their plays back from."""
    from labgames.lab.sharing import preview, runtime, site

    out = folders.expanded(out)
    try:
        source = class_in(game) if is_game_file(game) else game  # so that a file is run only once
        designs = [catalog.load(source, one) for one in design or ()] or [catalog.load(source)]
        files = site.write_site(designs, out, level, bot, cdn)
        if as_zip:
            folders.write_atomically(archive := Path(f"{out.resolve()}.zip"), runtime.zipped(files))
            typer.echo(f"Wrote {archive}.")
    except (InputError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    if serve:
        with preview.server(out) as server:
            typer.echo(f"Play it at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops).")
            server.serve_forever()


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
