"""Runs examples/language_model on a tiny model, against NumPy, and on damaged files."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import llama
import numpy as np

SHAPE = llama.Shape(layers=2, width=256, heads=8, key_heads=2, hidden_width=512, vocabulary=101)


class LanguageModel(unittest.TestCase):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "model.gguf"

    def run_example(self, *words):
        program = os.environ["CLBLAST_TEST_BUILD"] + "/examples/language_model"
        command = [program, self.path, *map(str, words)]
        return subprocess.run(command, capture_output=True, errors="replace", check=False)

    def check_tokens(self, formats, activations, prompt_length, slack):
        """Each token's logit must be within `slack` of the largest, as rounding may break a tie."""
        llama.write(self.path, SHAPE, formats)
        prompt = np.random.default_rng(2).integers(0, SHAPE.vocabulary, prompt_length).tolist()
        result = self.run_example(activations, 24, *prompt)
        self.assertEqual(result.returncode, 0, result.stderr)
        tokens = [int(word) for word in result.stdout.split()]
        self.assertEqual(len(tokens), 24)
        self.assertGreater(len(set(tokens)), 4)
        logits = llama.logits(self.path, SHAPE, prompt + tokens)[len(prompt) - 1 : -1]
        np.testing.assert_array_less(logits.max(1) - logits[range(24), tokens], slack)

    def test_every_format_with_floats_after_a_long_prompt(self):
        formats = ["Q6_K", "Q4_K", "Q8_0", "Q4_0", "MXFP4", "F16", "BF16", "F32"]
        self.check_tokens(formats, "float", 280, 1e-4)

    def test_half_activations(self):
        self.check_tokens(["F16", "Q4_0"], "half", 5, 0.02)

    def check_refusal(self, contents, message, token=1):
        self.path.write_bytes(contents)
        result = self.run_example("float", 1, token)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertIn(message, result.stderr)

    def test_a_damaged_file_gets_a_clear_error(self):
        llama.write(self.path, SHAPE, ["Q8_0"])
        whole = self.path.read_bytes()

        def with_field(before, skipped, value, size):
            start = whole.index(before) + len(before) + skipped
            return whole[:start] + value.to_bytes(size, "little") + whole[start + size :]

        for length in (0, 3, 23, 100, 1000, 2000):
            self.check_refusal(whole[:length], "model.gguf: it ends within its header")
        self.check_refusal(whole[:-100], "it ends within tensor output.weight")
        self.check_refusal(b"GGML" + whole[4:], "it is no GGUF file")
        self.check_refusal(with_field(b"GGUF", 0, 7, 4), "its version is 7")
        self.check_refusal(with_field(b"GGUF", 20, 1 << 62, 8), "it ends within its header")
        self.check_refusal(with_field(b"head_count", 4, 0, 4), "head_count is 0")
        self.check_refusal(with_field(b"head_count", 4, 7, 4), "do not divide each other")
        self.check_refusal(with_field(b"block_count", 0, 99, 4), "the unknown type 99")
        self.check_refusal(with_field(b"block_count", 4, 3, 4), "no tensor blk.2.attn_norm")
        self.check_refusal(with_field(b"attn_q.weight", 4, 1 << 63, 8), "has a side of")
        self.check_refusal(with_field(b"attn_q.weight", 4, 32, 8), "is 256x32, and not 256x256")
        self.check_refusal(with_field(b"attn_q.weight", 20, 5, 4), "the unknown format 5")
        far_offset = (1 << 64) - 32
        self.check_refusal(with_field(b"attn_q.weight", 24, far_offset, 8), "ends within tensor")
        self.check_refusal(with_field(b"attn_q.weight", 24, 4, 8), "attn_q.weight is not aligned")
        self.check_refusal(with_field(b"attn_q.weight", 24, 32, 8), "overlaps another")
        self.check_refusal(with_field(b"block_count", 4, 1, 4), "no use for tensor blk.1.attn_norm")
        self.check_refusal(whole, "'101' is no number from 0 to 100", token=101)

    def test_a_rescaled_rotary_embedding_is_refused(self):
        llama.write(self.path, SHAPE, ["Q8_0"], {"llama.rope.scaling.type": "linear"})
        self.check_refusal(self.path.read_bytes(), "no partial or rescaled rotary embedding")
