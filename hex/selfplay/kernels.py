"""Compiles and launches the kernels in cuda/. Without a GPU it emulates them."""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from gpu import GPU

FOLDER = Path(__file__).parent / "cuda"
EMULATING = "-std=c++17 -O2 -march=native -fno-strict-aliasing -fvisibility-inlines-hidden -fno-gnu-unique -U_FORTIFY_SOURCE"
MOST_SHARED = 8  # the driver's number for that attribute of a function


def check(status: int, doing: str) -> None:
    if status:
        raise SystemExit(f"CUDA error {status} in {doing}")


def machine_code(source: str, capability: tuple[int, int], cuda: str) -> bytes:
    """Uses the compiler that comes with PyTorch."""
    nvrtc, program, size = ctypes.CDLL(f"libnvrtc.so.{cuda.split('.')[0]}"), ctypes.c_void_p(), ctypes.c_size_t()
    check(nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None), "reading a kernel")
    target = "90a" if capability == (9, 0) else "".join(map(str, capability))
    options = [word.encode() for word in (f"-arch=sm_{target}", f"-I{FOLDER}", "-std=c++17", "-use_fast_math")]
    status = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))
    kind = "ProgramLog" if status else "CUBIN"
    nvrtc[f"nvrtcGet{kind}Size"](program, ctypes.byref(size))
    nvrtc[f"nvrtcGet{kind}"](program, result := ctypes.create_string_buffer(size.value))
    check(status, f"compiling a kernel:\n{result.value.decode() if status else ''}")
    return result.raw


class Kernels:
    """Those of one file, for some values of its macros. Each takes one struct, of 64-bit numbers and addresses."""

    def __init__(self, file: str, assembly: str = "", **macros: float) -> None:
        source = "".join(f"#define {name} {x}{'f' * isinstance(x, float)}\n" for name, x in macros.items())
        source += f'#include "device.h"\n{assembly}\n' if GPU else '#include "emulated.h"\n'
        source += f'#include "{file}"\n'
        if GPU:
            torch.cuda.synchronize()  # gives this thread a context
            code = machine_code(source, torch.cuda.get_device_capability(), str(torch.version.cuda))
            self.library, self.module = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
            check(self.library.cuModuleLoadData(ctypes.byref(self.module), code), f"loading {file}")
            return
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder) / "kernels.so"
            command = ["c++", *EMULATING.split(), f"-I{FOLDER}", "-shared", "-fPIC", "-o", str(built), "-xc++", "-"]
            subprocess.run(command, input=source.encode(), check=True)
            self.library = ctypes.CDLL(str(built))

    def launch(self, name: str, blocks: int, threads: int, shared: int, *fields: Tensor | int) -> None:
        words: Any = (ctypes.c_int64 * 32)(*(f.data_ptr() if isinstance(f, Tensor) else f for f in fields))
        if not GPU:
            self.library[name](blocks, words)
            return
        function, stream = ctypes.c_void_p(), ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
        check(self.library.cuModuleGetFunction(ctypes.byref(function), self.module, name.encode()), name)
        check(self.library.cuFuncSetAttribute(function, MOST_SHARED, shared), name)
        arguments = (ctypes.c_void_p * 1)(ctypes.addressof(words))
        check(self.library.cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, shared, stream, arguments, None), name)
