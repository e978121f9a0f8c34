"""A Llama-style model with random weights: its GGUF file, and its logits in NumPy.

As a program, it writes the model of docs/quantization.md: llama.py FILE FORMAT.
"""

import itertools
import sys
from dataclasses import dataclass

import gguf
import numpy as np

EPSILON = 1e-5
ROTARY_BASE = 10000.0

# For the formats that gguf cannot encode: the offset of each scale in a block, and its size.
RANDOM_SCALES = {"Q4_K": {0: 1 / 300, 2: 1 / 40}, "Q6_K": {208: 1 / 1400}}


@dataclass
class Shape:
    layers: int
    width: int
    heads: int
    key_heads: int
    hidden_width: int
    vocabulary: int


def random_matrix(random, rows, cols, name):
    """Gives its stored form. The weights have a variance of about 1 / cols."""
    kind = gguf.GGMLQuantizationType[name]
    if name not in RANDOM_SCALES:
        return gguf.quantize(random.standard_normal((rows, cols), np.float32) / cols**0.5, kind)
    weights, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = random.integers(0, 256, (rows * cols // weights, size), np.uint8)
    for offset, scale in RANDOM_SCALES[name].items():
        blocks[:, offset : offset + 2] = np.float16([scale / cols**0.5]).view(np.uint8)
    return blocks.reshape(rows, -1)


def write(path, shape, formats, texts=None):
    """The matrices take the formats in turn. `texts` has any further settings."""
    random = np.random.default_rng(1)
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(shape.layers)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.hidden_width)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.key_heads)
    writer.add_layer_norm_rms_eps(EPSILON)
    writer.add_rope_freq_base(ROTARY_BASE)
    writer.add_token_list([str(token) for token in range(shape.vocabulary)])
    for key, text in (texts or {}).items():
        writer.add_string(key, text)
    next_formats = itertools.cycle(formats)

    def add_matrix(name, rows, cols=shape.width):
        kind = next(next_formats)
        stored = random_matrix(random, rows, cols, kind)
        writer.add_tensor(f"{name}.weight", stored, raw_dtype=gguf.GGMLQuantizationType[kind])

    def add_norm(name):
        writer.add_tensor(f"{name}.weight", random.uniform(1, 2, shape.width).astype(np.float32))

    add_matrix("token_embd", shape.vocabulary)
    for layer in range(shape.layers):
        add_norm(f"blk.{layer}.attn_norm")
        add_matrix(f"blk.{layer}.attn_q", shape.width)
        add_matrix(f"blk.{layer}.attn_k", shape.width // shape.heads * shape.key_heads)
        add_matrix(f"blk.{layer}.attn_v", shape.width // shape.heads * shape.key_heads)
        add_matrix(f"blk.{layer}.attn_output", shape.width)
        add_norm(f"blk.{layer}.ffn_norm")
        add_matrix(f"blk.{layer}.ffn_gate", shape.hidden_width)
        add_matrix(f"blk.{layer}.ffn_up", shape.hidden_width)
        add_matrix(f"blk.{layer}.ffn_down", shape.width, shape.hidden_width)
    add_norm("output_norm")
    add_matrix("output", shape.vocabulary)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def logits(path, shape, tokens):
    """For each token, those of the next one, in double."""
    weights = {
        tensor.name.removesuffix(".weight"): gguf.dequantize(tensor.data, tensor.tensor_type)
        for tensor in gguf.GGUFReader(path).tensors
    }
    count, depth = len(tokens), shape.width // shape.heads
    turns = np.exp(1j * np.outer(range(count), ROTARY_BASE ** (-np.arange(0, depth, 2) / depth)))

    def normalised(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + EPSILON) * weights[name]

    def heads_of(x, name):
        heads = (x @ weights[name].T).reshape(count, -1, depth).swapaxes(0, 1)
        return heads.repeat(shape.heads // len(heads), 0).copy()

    def rotated(x):
        return (x.view(complex) * turns).view(float)

    x = weights["token_embd"][tokens].astype(float)
    for layer in (f"blk.{i}." for i in range(shape.layers)):
        h = normalised(x, layer + "attn_norm")
        queries, keys, values = (heads_of(h, layer + "attn_" + part) for part in "qkv")
        attention = np.tril(np.exp(rotated(queries) @ rotated(keys).swapaxes(1, 2) / depth**0.5))
        mixed = attention / attention.sum(-1, keepdims=True) @ values
        x += mixed.swapaxes(0, 1).reshape(count, -1) @ weights[layer + "attn_output"].T
        h = normalised(x, layer + "ffn_norm")
        gate, up = h @ weights[layer + "ffn_gate"].T, h @ weights[layer + "ffn_up"].T
        x += (gate / (1 + np.exp(-gate)) * up) @ weights[layer + "ffn_down"].T
    return normalised(x, "output_norm") @ weights["output"].T


if __name__ == "__main__":
    write(sys.argv[1], Shape(16, 2048, 32, 8, 8192, 32000), [sys.argv[2]])
