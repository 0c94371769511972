"""The command in a process of its own, forked from one that has imported the server already.

The tests start many servers, and importing is most of a start.
"""

import multiprocessing
import os
import sys

_IMPORTED = ["tavern_dice.cli.commands.serve", "tavern_dice.cli.main", "alembic.command"]


def start_command(arguments, setup, printed, errors, fresh):
    """`setup` is Python to run first. What the command prints is added to these two files.

    Forks share one hash seed and skip Python's own shutdown. A `fresh` process does neither.
    """
    # Windows cannot fork, and a further game is registered on import.
    is_fresh = fresh or sys.platform == "win32" or "TAVERN_DICE_KITS" in os.environ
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
    sys.stdout, sys.stderr = (path.open("a", 1, "utf-8") for path in (printed, errors))
    # Its workers' faults must be seen too.
    os.dup2(sys.stderr.fileno(), 2)
    sys.argv[1:] = arguments
    exec(setup, {})
    from tavern_dice.cli.main import main

    main()
