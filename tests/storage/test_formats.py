"""Compares the device's conversions with PyPI's gguf and ml_dtypes, bit for bit."""

import os
import subprocess
import unittest

import gguf
import ml_dtypes
import numpy as np

FLOAT8 = {"e4m3": ml_dtypes.float8_e4m3fn, "e5m2": ml_dtypes.float8_e5m2}


def convert(direction, name, array, dtype):
    program = os.environ["CLBLAST_TEST_BUILD"] + "/tests/storage/convert_bytes"
    command = [program, direction, name.lower()]
    return np.frombuffer(subprocess.check_output(command, input=array.tobytes()), dtype)


def bits_of(floats):
    """All NaNs count as one."""
    return np.where(np.isnan(floats), np.float32("nan"), floats).view(np.uint32).ravel()


class Formats(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(1)
        self.enterContext(np.errstate(all="ignore"))

    def test_any_bytes_decode_as_in_gguf(self):
        for name in ("Q8_0", "Q4_0", "Q4_K", "Q6_K", "MXFP4"):
            with self.subTest(name):
                kind = gguf.GGMLQuantizationType[name]
                blocks = self.random.integers(0, 256, (20000, gguf.GGML_QUANT_SIZES[kind][1]), "B")
                np.testing.assert_array_equal(
                    bits_of(convert("decode", name, blocks, np.float32)),
                    bits_of(gguf.dequantize(blocks, kind)),
                )

    def test_blocks_encode_as_in_gguf(self):
        scales = 10 ** self.random.uniform(-6, 4, (20000, 1))
        weights = (self.random.normal(size=(20000, 32)) * scales).astype(np.float32)
        weights[:2000] = self.random.integers(-16, 17, (2000, 32))  # These have ties.
        weights[0] = 0
        for name in ("Q8_0", "Q4_0"):
            with self.subTest(name):
                np.testing.assert_array_equal(
                    convert("encode", name, weights, np.uint8),
                    gguf.quantize(weights, gguf.GGMLQuantizationType[name]).ravel(),
                )

    def test_8_bit_floats_decode_as_in_ml_dtypes(self):
        every_byte = np.arange(256, dtype=np.uint8)
        for name, dtype in FLOAT8.items():
            with self.subTest(name):
                np.testing.assert_array_equal(
                    bits_of(convert("decode", name, every_byte, np.float32)),
                    bits_of(every_byte.view(dtype).astype(np.float32)),
                )

    def test_8_bit_floats_encode_as_in_ml_dtypes_but_saturate(self):
        upper_halves = np.arange(1 << 16, dtype=np.uint32) << 16
        numbers = np.concatenate([upper_halves + low for low in (0, 1, 0xFFFF)]).view(np.float32)
        for name, dtype in FLOAT8.items():
            with self.subTest(name):
                largest = float(ml_dtypes.finfo(dtype).max)
                clipped = np.where(np.isfinite(numbers), numbers.clip(-largest, largest), numbers)
                np.testing.assert_array_equal(
                    convert("encode", name, numbers, np.uint8), clipped.astype(dtype).view(np.uint8)
                )
