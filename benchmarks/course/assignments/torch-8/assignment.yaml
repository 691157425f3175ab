title: 8 PyTorch checks
modules: [work.py]
packages: [numpy, torch]
