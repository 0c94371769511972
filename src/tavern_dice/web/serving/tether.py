"""Runs a program until this one's input closes, which happens however its parent ends, even by a kill.

It is run as a script, and so imports nothing of ours.
"""

import os
import signal
import subprocess
import sys
import threading


def main() -> None:
    # Ctrl-C reaches the parent too, and it is for the parent to end this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def end_with_the_parent() -> None:
        os.read(0, 1)
        child.kill()

    threading.Thread(target=end_with_the_parent, daemon=True).start()
    os._exit(child.wait() and 1)


if __name__ == "__main__":
    main()
