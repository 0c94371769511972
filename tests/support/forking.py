"""The command in a process of its own, forked from one that has imported the server already.

The tests start some two hundred servers, and importing is nine tenths of a start.
"""

import multiprocessing
import os
import sys

_IMPORTED = ["tavern_dice.cli.commands.serve", "tavern_dice.cli.main", "alembic.command"]


def start_command(arguments, setup, printed, errors):
    """`setup` is Python to run first. What the command prints is added to these two files."""
    # Windows cannot fork, and a further game is registered on import.
    is_fresh = sys.platform == "win32" or "TAVERN_DICE_KITS" in os.environ
    context = multiprocessing.get_context("spawn" if is_fresh else "forkserver")
    context.set_forkserver_preload(_IMPORTED)
    process = context.Process(target=_run, args=(arguments, setup, dict(os.environ), printed, errors))
    process.daemon = True
    process.start()
    return process


def _run(arguments, setup, environment, printed, errors):
    # The tests end a daemon when they end, but only a process that is none may start workers.
    multiprocessing.current_process().daemon = False
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in ((sys.stdout, printed), (sys.stderr, errors)):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = arguments
    exec(setup, {})
    from tavern_dice.cli.main import main

    main()
