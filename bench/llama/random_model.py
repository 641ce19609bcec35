"""Write a GGUF chat model with random weights and a real tokenizer.

Speed does not depend on what the weights are, so a model in the shape of
Llama-3.2-3B can be timed on a machine that cannot download one. It writes only
printable ASCII and never ends a reply, so every engine does the same work.

    pip install gguf
    python random_model.py llama.cpp/models/ggml-vocab-llama-bpe.gguf model.gguf
"""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

import gguf  # type: ignore[import-not-found, unused-ignore]
import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

# Llama 3's format, which llama.cpp also recognises by its header tokens.
CHAT_TEMPLATE = (
    "{% for m in messages %}"
    "{{ '<|start_header_id|>' + m.role + '<|end_header_id|>\\n\\n' }}"
    "{{ m.content | trim }}{{ '<|eot_id|>' }}"
    "{% endfor %}"
    "{% if add_generation_prompt %}"
    "{{ '<|start_header_id|>assistant<|end_header_id|>\\n\\n' }}"
    "{% endif %}"
)

# Byte-level BPE spells a space as U+0120.
PRINTABLE = re.compile(r"\u0120?[!-~]+")


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    hidden: int
    heads: int
    kv_heads: int


SHAPES = {
    "3b": Shape(layers=28, width=3072, hidden=8192, heads=24, kv_heads=8),
    "tiny": Shape(layers=2, width=256, hidden=512, heads=4, kv_heads=2),
}


def add_header(writer: gguf.GGUFWriter, shape: Shape) -> None:
    writer.add_name("random weights")
    writer.add_context_length(131072)
    writer.add_block_count(shape.layers)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_rope_freq_base(500000.0)
    writer.add_layer_norm_rms_eps(1e-5)


def add_tokenizer(writer: gguf.GGUFWriter, vocabulary: Path) -> list[bool]:
    """Copy the tokenizer, and return which tokens the model may write."""
    fields = gguf.GGUFReader(vocabulary).fields
    for key, field in fields.items():
        if key.startswith("tokenizer.ggml."):
            writer.add_key_value(key, field.contents(), *field.types)
    writer.add_chat_template(CHAT_TEMPLATE)
    tokens = fields["tokenizer.ggml.tokens"].contents()
    kinds = fields["tokenizer.ggml.token_type"].contents()
    return [
        kind == gguf.TokenType.NORMAL and bool(PRINTABLE.fullmatch(token))
        for token, kind in zip(tokens, kinds, strict=True)
    ]


def matrices(shape: Shape, writable: list[bool]) -> dict[str, Matrix]:
    """Return one matrix of each kind; all layers get the same ones."""
    kv = shape.width // shape.heads * shape.kv_heads
    sizes = {
        "token_embd": (len(writable), shape.width),
        "output": (len(writable), shape.width),
        "attn_q": (shape.width, shape.width),
        "attn_k": (kv, shape.width),
        "attn_v": (kv, shape.width),
        "attn_output": (shape.width, shape.width),
        "ffn_gate": (shape.hidden, shape.width),
        "ffn_up": (shape.hidden, shape.width),
        "ffn_down": (shape.width, shape.hidden),
    }
    random = np.random.default_rng(0)
    weights: dict[str, Matrix] = {}
    for name, size in sizes.items():
        weights[name] = random.random(size, dtype=np.float32)
        weights[name] -= 0.5
        weights[name] *= (12 / size[1]) ** 0.5
    # The first dimension holds a constant that no layer changes, through which
    # the output rules tokens out.
    weights["token_embd"][:, 0] = 1
    weights["attn_output"][0] = weights["ffn_down"][0] = 0
    weights["output"][:, 0] = np.where(writable, 0, -1000)
    return weights


def add_tensors(
    writer: gguf.GGUFWriter, shape: Shape, writable: list[bool], precision: str
) -> None:
    kind = gguf.GGMLQuantizationType[precision.upper()]
    ones = np.ones(shape.width, dtype=np.float32)
    writer.add_tensor("output_norm.weight", ones)
    for layer in range(shape.layers):
        writer.add_tensor(f"blk.{layer}.attn_norm.weight", ones)
        writer.add_tensor(f"blk.{layer}.ffn_norm.weight", ones)
    for name, matrix in matrices(shape, writable).items():
        data = gguf.quantize(matrix, kind)
        if name in ("token_embd", "output"):
            writer.add_tensor(f"{name}.weight", data, raw_dtype=kind)
            continue
        for layer in range(shape.layers):
            writer.add_tensor(f"blk.{layer}.{name}.weight", data, raw_dtype=kind)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("vocabulary", type=Path, help="a GGUF with Llama 3's tokenizer")
    parser.add_argument("output", type=Path)
    parser.add_argument("--shape", choices=SHAPES, default="3b")
    parser.add_argument("--precision", choices=["f32", "f16", "q8_0"], default="f16")
    args = parser.parse_args()

    writer = gguf.GGUFWriter(args.output, "llama")
    add_header(writer, SHAPES[args.shape])
    writable = add_tokenizer(writer, args.vocabulary)
    add_tensors(writer, SHAPES[args.shape], writable, args.precision)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
