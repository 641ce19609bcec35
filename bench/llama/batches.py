"""Time laygraph summarize beside llama-server and llama-cpp-python, from start to exit.

All use LAYGRAPH_MODEL and the build in the folder LAYGRAPH_LLAMA_LIB, which must hold llama-server.
LLAMA_SERVER_OPTIONS adds to the server's options.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import CONTEXT


def timed(command: list[str], stdin: bytes, limit: float) -> tuple[float, bytes | None]:
    """Return no output for a command that fails or passes the limit. timeout ends its children too."""
    start = time.perf_counter()
    done = subprocess.run(["timeout", str(limit), *command], input=stdin, stdout=subprocess.PIPE, check=False)
    return time.perf_counter() - start, None if done.returncode else done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("triples", type=Path, help="JSON Lines from laygraph triples")
    parser.add_argument("mtrees", type=Path, help="NLM's tree file")
    parser.add_argument("--laygraph", default="laygraph")
    parser.add_argument("--recipes", nargs="+", default=["mesh", "two-turn"])
    parser.add_argument("--peers", nargs="*", default=["llama-server", "llama-cpp-python"])
    parser.add_argument("--count", type=int, default=16)
    parser.add_argument("--parallel", type=int, default=8)
    parser.add_argument("--max-tokens", type=int, default=256)
    parser.add_argument("--limit", type=float, default=1800, help="seconds for each program")
    args = parser.parse_args()
    triples = b"".join(args.triples.read_bytes().splitlines(keepends=True)[: args.count])
    sizes = ["--parallel", str(args.parallel), "--max-tokens", str(args.max_tokens)]

    def report(recipe: str, program: str, seconds: float, tokens: int | None) -> None:
        figures = f"{args.count * 60 / seconds:.1f} | {tokens}" if tokens else "did not finish |"
        print(f"| {recipe} | {program} | {seconds:.1f} s | {figures} |", flush=True)

    print("| Recipe | Program | Time | Summaries a minute | Tokens written |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as db, open(Path(db) / "names", "w", encoding="utf-8") as names:
        os.environ["LAYGRAPH_DB"] = db
        subprocess.run([args.laygraph, "import", "-q", args.mtrees], check=True)
        places = (line.rpartition(";") for line in args.mtrees.read_text().splitlines())
        descriptors = {name for name, _, number in places if number[0] != "V"} | {"Female", "Male"}
        print(*sorted(descriptors), sep="\n", file=names, flush=True)
        for recipe in args.recipes:
            ours = [args.laygraph, "summarize", "-q", "--recipe", recipe, "--context", str(CONTEXT), *sizes, "-"]
            seconds, rows = timed(ours, triples, args.limit)
            report(recipe, "laygraph", seconds, rows and sum(json.loads(row)["tokens"] for row in rows.splitlines()) or None)
            export = [args.laygraph, "triples", "-q", "--format", "messages", "--recipe", recipe, "-"]
            messages = subprocess.check_output(export, input=triples)
            for peer in args.peers:
                command = [sys.executable, str(Path(__file__).with_name("peers.py")), peer, "--names", names.name, *sizes]
                seconds, tokens = timed(command, messages, args.limit)
                report(recipe, peer, seconds, int(tokens) if tokens else None)


if __name__ == "__main__":
    main()
