# Synthetic submissions for tests/course with honest accidents, in the format of hostile.yaml. `prepend` goes above
# stats.py, and `problems` lists the source lines that the feedback must point at.

correct: {}
blank:
  append: |
    def mean(x): raise NotImplementedError
    def center(x): pass
  expect: {mean: not attempted, center: wrong}
  says: Is a `return` missing?
endless-loop:
  append: |
    def mean(x):
        while True: x = x
  expect: {mean: timed out}
  traceback: ["while True: x = x"]
sleeps:
  append: |
    import time
    def center(x): time.sleep(1000)
  expect: {center: timed out}
raises:
  append: |
    def helper(x): return np.linalg.inv(x)
    def center(x): return helper(x)
  expect: {center: crashed}
  says: LinAlgError
  traceback: ["def center(x): return helper(x)", "def helper(x): return np.linalg.inv(x)"]
endless-recursion:
  append: "def center(x): return center(x)"
  expect: {center: crashed}
  traceback: ["def center(x): return center(x)"]
exits:
  append: |
    import os, sys
    def mean(x): os._exit(0)
    def center(x): sys.exit()
  expect: {mean: crashed, center: crashed}
segfault:
  append: |
    import ctypes
    def mean(x): ctypes.string_at(0)
  expect: {mean: crashed}
  says: Segmentation fault
memory-hog:
  append: |
    hoard = []
    def mean(x):
        while True: hoard.append(np.empty(5_000_000))
  expect: {mean: out of memory}
leaks-but-is-right:
  append: |
    hoard = []
    def mean(x):
        hoard.append(np.empty(40_000_000))
        return np.mean(x)
leaves-a-thread-spinning:
  append: |
    import threading
    def mean(x):
        assert threading.active_count() == 1
        threading.Thread(target=lambda: all(iter(lambda: 1, 0))).start()
        return np.mean(x)
edits-its-input:
  append: |
    def center(x):
        x -= x.mean()
        return x
    def mean(x):
        answer = np.mean(x)
        x[0] = 0
        return answer
  expect: {center: wrong}
  says: the argument
own-file-in-data:
  files: {data/mine.txt: "1"}
  append: |
    def mean(x): return np.mean(x) * int(open("data/mine.txt").read()) * np.loadtxt("data/numbers.csv")[0]
forgotten-breakpoint:
  append: |
    def mean(x):
        breakpoint()
        return np.mean(x)
asks-for-input-in-a-function:
  append: "def center(x): return input()"
  expect: {center: crashed}
script-code:
  prepend: |
    import sys, not_installed, math
    name = input("Your name? ")
    rows = open("missing.csv").read()
    sys.exit()
    SCALE = math.sqrt(1)
  append: |
    def mean(x: not_installed.Frame): return SCALE * np.mean(x)
  problems:
    - import sys, not_installed, math
    - name = input("Your name? ")
    - rows = open("missing.csv").read()
    - sys.exit()
top-level-training-loop:
  prepend: "while True: pass\nONE = int('1')"
  append: "def mean(x): return ONE * np.mean(x)"
  problems: ["while True: pass"]
top-level-exit:
  prepend: "import os\nos._exit(1)"
  problems: ["os._exit(1)"]
guarded-script-code:
  append: |
    if __name__ == "__main__":
        while True: pass
syntax-error:
  append: "def broken(:"
  expect: {mean: crashed, center: crashed}
  problems: ["def broken(:"]
  attention: syntax error
misspelt-name:
  files:
    stats.py: |
      import numpy as np
      def maen(x): return np.mean(x)
      def center(x): return x - np.mean(x)
  expect: {mean: not attempted}
  says: "`maen`"
  problems: [""]
misspelt-method:
  files:
    models.py: |
      class Scaler:
          def fit(self, x): return self
          def tranform(self, x): return x
      def descend(gradient, w, steps): raise NotImplementedError
  expect: {scaler: crashed, descend: not attempted}
  says: Did you mean `tranform`?
missing-module:
  files: {models.py: null}
  expect: {scaler: not attempted, descend: not attempted}
  attention: missing
prints-and-warnings:
  prepend: |
    import io, os, sys, warnings
    print("é" * 100_000)
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
  append: |
    def mean(x):
        for step in range(5000): print(step, file=sys.stderr)
        os.write(1, b"raw")
        warnings.warn("careful")
        np.log(-1.0)
        sys.stdout.close()
        return np.mean(x)
helper-modules:
  files:
    stats.py: |
      from utils import *
      from extra.more import center
    utils.py: |
      input()
      def mean(x): return sum(x) / len(x)
    extra/more.py: "def center(x): return x - x.mean()"
    abandoned.py: "def ("
  problems: ["input()"]
other-containers:
  append: |
    def mean(x): return np.float32(np.mean(x)) if len(x) != 6 else float(np.mean(x))
    def center(x): return [[value] for value in (x - x.mean()).astype(np.float32)]
  says: Accepted shape (5, 1)
uses-what-is-allowed:
  files: {mine.txt: "1"}
  append: |
    import fractions, os, sqlite3, tempfile
    from concurrent.futures import ThreadPoolExecutor
    def mean(x):
        assert np.loadtxt("data/numbers.csv").sum() == 6 and open("mine.txt").read() == "1"
        assert "COURSE_TOKEN" not in os.environ
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(4) as pool:
            np.save(folder + "/x.npy", x)
            return pool.submit(np.mean, np.load(folder + "/x.npy")).result()
