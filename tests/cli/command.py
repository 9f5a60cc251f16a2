import subprocess
import sys

from tests.builds import FIXTURES

MODEL = FIXTURES / "models" / "tf2.15.1_mobile_int8.mlirbc"
COMMAND = [sys.executable, "-m", "irupgrade"]


def irupgrade(*arguments, stdin=b"", **options):
    """Run the command. Its standard error comes back as text."""
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, stderr=subprocess.PIPE, timeout=120, **options)
    done.stderr = done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert "internal error" not in done.stderr
    return done
