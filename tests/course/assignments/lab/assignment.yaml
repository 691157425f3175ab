title: Lab
modules: [stats.py, models.py]
packages: [numpy]
limits:
  cpu_seconds: 1
  memory_mb: 512
parts:
  stats: {title: Statistics}
  models: {title: Models}
