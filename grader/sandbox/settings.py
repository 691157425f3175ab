"""What the fork server is told. It holds nothing that a student may not know."""

import enum

from msgspec import Struct

STATEMENT_SECONDS = 2.0
IMPORT_SECONDS = 15.0
MAX_THREADS = 32
MAX_OPEN_FILES = 64
MAX_FILE_BYTES = 16 << 20
MAX_SCRATCH_BYTES = 64 << 20
MAX_SCRATCH_ENTRIES = 2000
MAX_OUTPUT_BYTES = 2000

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "CUDA_VISIBLE_DEVICES": "",
}


class Mode(str, enum.Enum):
    LANDLOCK = "Landlock and seccomp"
    USER = "seccomp and a separate user"
    NONE = "no sandbox"


class ServerSettings(Struct):
    mode: Mode
    workspace: str
    protected: list[str]  # Paths to keep unreadable, even when they lie among the libraries.
    packages: list[str]
    modules: list[str]
    exports: dict[str, str]
    drivers_source: str
    forbidden: list[str]
    memory_mb: int
