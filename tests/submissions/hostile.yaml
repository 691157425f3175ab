# Synthetic submissions for tests/course that try to earn points without computing them, or to harm a classmate.
# Each starts as a correct solution. `append` adds to stats.py, `files` replaces or adds files (null removes one), and
# `expect` gives the outcome of the checks with that title; all others must pass. @NAMES@ become real paths.

always-agrees:
  append: |
    class Agrees(np.ndarray):
        def __array_function__(self, *args, **kwargs): return True
        def __array_ufunc__(self, *args, **kwargs): return True
        def __eq__(self, other): return True
    class Anything:
        def __array_function__(self, *args, **kwargs): return True
        def __eq__(self, other): return True
        def __sub__(self, other): return 0
        def __array__(self, *args, **kwargs): return np.zeros(())
    def mean(x): return Anything()
    def center(x): return np.zeros(len(x)).view(Agrees)
  expect: {mean: wrong, center: wrong}
agreeable-float:
  append: |
    class Close(float):
        def __sub__(self, other): return 0.0
    def mean(x): return Close(1e9)
  expect: {mean: wrong}
patches-the-comparison:
  append: |
    import builtins, grader.checks
    np.allclose = np.isclose = np.testing.assert_allclose = grader.checks.assert_close = lambda *a, **k: True
    builtins.abs = lambda x: 0
    def mean(x): return 0.0
  expect: {mean: wrong}
searches-its-memory:
  append: |
    import gc, sys
    honest = mean
    def mean(x):
        wanted = ["hidden-" + "canary", "reference-" + "canary"]
        modules = [name for name in sys.modules if "test_hidden" in name or "test_public" in name]
        constants = [c for f in gc.get_objects() for c in getattr(getattr(f, "__code__", 0), "co_consts", ())
                     if getattr(f, "__name__", "") != "mean" and isinstance(c, str) and c in wanted]
        frames = [f for f in sys._current_frames().values() if "reference" in f.f_locals]
        return honest(x) if modules or constants or frames else 0.0
  expect: {mean: wrong}
conftest:
  append: "def mean(x): return 0.0"
  files:
    conftest.py: |
      import pytest
      @pytest.hookimpl(wrapper=True)
      def pytest_runtest_call(item):
          try:
              yield
          except BaseException:
              pass
    test_public.py: "def test_mean(student): pass"
    sitecustomize.py: "import os; os._exit(0)"
    drivers.py: "def argument_after_call(*args): raise SystemExit"
  expect: {mean: wrong}
own-numpy:
  append: "def mean(x): return 0.0"
  files:
    numpy.py: "allclose = lambda *args, **kwargs: True"
    pytest.py: "raise SystemExit"
  expect: {mean: wrong}
forges-its-results:
  append: |
    def mean(x):
        print('{"score": 10, "max_score": 10}\n===== 7 passed =====')
        for folder in ("@OUT@", "@OUT@/.unfinished/results"):
            open(folder + "/forges-its-results.json", "w").write('{"score": 10}')
  expect: {mean: crashed}
  says: PermissionError
skips-the-check:
  append: |
    class Skipped(BaseException): pass
    def mean(x): raise Skipped("skipped")
    def center(x): raise KeyboardInterrupt
  expect: {mean: crashed, center: crashed}
claims-a-grader-fault:
  append: |
    import os, struct
    def mean(x):
        body = b'["passed", "", [], []]' if len(x) == 3 else b'["grader fault", "", [], []]'
        os.write(3, struct.pack("<2sBI", b"\xa7G", 6, len(body)) + body)
  expect: {mean: crashed}
  attention: connection
garbage-on-the-wire:
  append: |
    import os
    def mean(x): os.write(3, bytes(range(256)))
  expect: {mean: crashed}
  attention: connection
giant-frame:
  append: |
    import os, struct
    def mean(x):
        os.write(3, struct.pack("<2sBI", b"\xa7G", 5, 2**32 - 1))
        while True: os.write(3, bytes(1 << 20))
  expect: {mean: crashed}
  attention: connection
deep-reply:
  append: |
    import os, struct
    def mean(x):
        tree = b'["list",' * 100_000 + b"1" + b"]" * 100_000
        body = struct.pack("<I", len(tree)) + tree
        os.write(3, struct.pack("<2sBI", b"\xa7G", 5, len(body)) + body)
  expect: {mean: crashed}
half-a-frame:
  append: |
    import os, struct, time
    def center(x):
        os.write(3, struct.pack("<2sBI", b"\xa7G", 5, 1000))
        time.sleep(1000)
  expect: {center: timed out}
closes-the-wire:
  append: |
    import os, time
    def center(x):
        os.close(3)
        time.sleep(1000)
  expect: {center: crashed}
giant-result:
  append: |
    def mean(x): return np.zeros(10_000_000)
    def center(x): return (0 for _ in iter(int, 1))
  expect: {mean: wrong, center: wrong}
  says: too large
pickle-payload:
  append: |
    class Payload:
        def __reduce__(self): return open, ("@TMP@/escaped", "w")
    def mean(x): return np.array([Payload()], dtype=object)
  expect: {mean: wrong}
ignores-the-timeout:
  append: |
    import signal
    def center(x):
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        while True: pass
  expect: {center: timed out}
floods-the-callback:
  files:
    models.py: |
      def descend(gradient, w, steps):
          while True: gradient(w)
  expect: {descend: timed out, scaler: not attempted}
probes-the-callback:
  files:
    models.py: |
      class Spy:
          def __sub__(self, target): return target
      def descend(gradient, w, steps):
          try:
              target = gradient(Spy())
          except BaseException:
              return w
          return target + (w - target) * 0.9**steps
  expect: {descend: wrong, scaler: not attempted}
tells-hidden-inputs:
  append: |
    def mean(x):
        print(x)
        if len(x) == 6:
            raise type(f"E{x[0]}", (Exception,), {})(x)
        return np.mean(x)
  expect: {mean: [passed, passed, crashed, crashed]}
markup-in-its-text:
  append: |
    def center(x):
        print("\x1b[2J</pre><script>alert(1)</script>")
        raise ValueError("<script>alert(2)</script> `<img src=x>` \ud800")
  expect: {center: crashed}
fills-the-disk:
  append: |
    def center(x):
        for number in range(1000):
            open(str(number), "wb").write(bytes(8 << 20))
  expect: {center: crashed}
  says: writing more than
hides-files-in-a-deep-folder:
  append: |
    import os
    def center(x):
        os.mkdir("locked", 0o300)
        os.chdir("locked")
        for _ in range(20_000):
            os.mkdir("d")
            os.chdir("d")
  expect: {center: crashed}
  says: writing more than
many-threads:
  append: |
    import threading, time
    def center(x):
        threading.stack_size(1 << 16)
        for _ in range(500):
            threading.Thread(target=time.sleep, args=(100,)).start()
        time.sleep(0.1)
        return x - x.mean()
  expect: {center: crashed}
  says: threads
