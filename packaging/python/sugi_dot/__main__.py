"""`python -m sugi_dot` is the sugi program."""

import os
import subprocess
import sys

from . import program_path

command = [str(program_path()), *sys.argv[1:]]
# On Windows, exec does not wait for the new program.
if os.name == "nt":
    sys.exit(subprocess.call(command))
os.execv(command[0], command)
