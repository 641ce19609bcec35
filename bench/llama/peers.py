"""Continue conversations with llama-server or llama-cpp-python, as laygraph summarize would.

Reads the JSON Lines of `laygraph triples --format messages`, and prints the number of generated tokens.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Messages = list[dict[str, str]]
Chat = Callable[[Messages, int, str | None], tuple[str, int]]  # messages, token limit, grammar: reply, tokens
Trie = dict[str, Any]

MAX_HEADINGS, MAX_HEADING_TOKENS, CONTEXT = 12, 128, 1536


def factored_grammar(lead: str, names: list[str]) -> str:
    """A GBNF in which names share their prefixes. A flat list takes seconds for each token."""
    root: Trie = {}
    for name in names:
        node = root
        for character in name:
            node = node.setdefault(character, {})
        node[""] = {}

    def alternatives(node: Trie) -> str:
        branches = []
        for text, child in node.items():
            while len(child) == 1 and "" not in child:
                [(character, child)] = child.items()
                text += character
            if text:
                branches.append(f"{json.dumps(text, ensure_ascii=False)} {alternatives(child)}")
        return f"({' | '.join(branches)}){'?' if '' in node else ''}" if branches else ""

    more = '("; " name ' * (MAX_HEADINGS - 1) + ")?" * (MAX_HEADINGS - 1)
    return f"root ::= {json.dumps(lead + ' ')} name {more}\nname ::= {alternatives(root)}\n"


@contextmanager
def llama_server(model: str, folder: Path, parallel: int) -> Iterator[Chat]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    options = f"--no-jinja -ngl 999 -np {parallel} -c {parallel * CONTEXT} --threads-http {parallel + 4} --cache-ram 0"
    command = [str(folder / "llama-server"), "-m", model, "--port", url.rpartition(":")[2], *options.split()]
    command += os.environ.get("LLAMA_SERVER_OPTIONS", "").split()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def chat(messages: Messages, limit: int, grammar: str | None) -> tuple[str, int]:
        body = {"messages": messages, "max_tokens": limit, "temperature": 0, "top_k": 1, "samplers": ["top_k"]}
        data = json.dumps(body | ({"grammar": grammar} if grammar else {})).encode()
        reply = json.load(opener.open(urllib.request.Request(url + "/v1/chat/completions", data)))
        return reply["choices"][0]["message"]["content"], reply["usage"]["completion_tokens"]

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                try:
                    opener.open(url + "/health")
                    break
                except OSError:
                    time.sleep(0.05)
            yield chat
        finally:
            server.kill()


@contextmanager
def llama_cpp_python(model: str, folder: Path, _parallel: int) -> Iterator[Chat]:
    os.environ["LLAMA_CPP_LIB_PATH"] = str(folder)
    from llama_cpp import Llama, LlamaGrammar

    cores = len(os.sched_getaffinity(0))
    llm = Llama(model, n_ctx=CONTEXT, n_gpu_layers=-1, n_threads=cores, n_threads_batch=cores, flash_attn=True, verbose=False)

    def chat(messages: Messages, limit: int, grammar: str | None) -> tuple[str, int]:
        rules = LlamaGrammar.from_string(grammar, verbose=False) if grammar else None
        reply = llm.create_chat_completion(messages, max_tokens=limit, temperature=0, repeat_penalty=1, grammar=rules)
        return reply["choices"][0]["message"]["content"], reply["usage"]["completion_tokens"]

    yield chat


def main() -> None:
    peers = {"llama-server": llama_server, "llama-cpp-python": llama_cpp_python}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("--names", type=Path, required=True, help="the descriptors, a name a line")
    parser.add_argument("--parallel", type=int, required=True)
    parser.add_argument("--max-tokens", type=int, required=True)
    args = parser.parse_args()
    conversations = [json.loads(line)["messages"] for line in sys.stdin]
    grammar = None
    if len(conversations[0]) == 5:  # system, request, headings, follow-up, summary
        lead = conversations[0][2]["content"].partition(":")[0] + ":"
        grammar = factored_grammar(lead, args.names.read_text().splitlines())

    def summarize(chat: Chat, messages: Messages) -> int:
        tokens = 0
        if grammar:
            messages[2]["content"], tokens = chat(messages[:2], MAX_HEADING_TOKENS, grammar)
        return tokens + chat(messages[:-1], args.max_tokens, None)[1]

    workers = args.parallel if args.peer == "llama-server" else 1
    with (
        peers[args.peer](os.environ["LAYGRAPH_MODEL"], Path(os.environ["LAYGRAPH_LLAMA_LIB"]), args.parallel) as chat,
        ThreadPoolExecutor(workers) as pool,
    ):
        print(sum(pool.map(lambda messages: summarize(chat, messages), conversations)))


if __name__ == "__main__":
    main()
