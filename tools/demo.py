"""Set up .venv, and upgrade a real TensorFlow export to LLVM 23."""

from .environment import CHECKOUT, prepare, run_module

MODEL = "corpus_fixtures/models/tf2.15.1_mobile_int8.mlirbc"
OUTPUT = "build/mobile_int8.mlirbc"


def main() -> int:
    prepare()
    (CHECKOUT / OUTPUT).parent.mkdir(exist_ok=True)
    command = ("irupgrade", "up", MODEL, "--to", "23", "-o", OUTPUT)
    print("$", *command, flush=True)
    return run_module(*command)


if __name__ == "__main__":
    raise SystemExit(main())
