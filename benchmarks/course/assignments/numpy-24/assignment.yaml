title: 24 small NumPy checks
modules: [work.py]
packages: [numpy]
