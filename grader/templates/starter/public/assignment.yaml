title: Ridge regression
modules: [linear.py]
packages: [numpy]
parts:
  objective: {title: The objective}
  fit: {title: The closed form, forbid: [np.linalg.lstsq]}
forbid: [sklearn]
prerequisites:
  objective: [residuals]
