title: Linear regression
modules: [linear.py, selection.py]
packages: [numpy]
parts:
  features: {title: Features}
  loss: {title: Squared error and its gradient}
  closed-form: {title: The closed form}
  model: {title: A fitted model}
  descent: {title: Gradient descent}
  validation: {title: Cross-validation}
  degree: {title: Choosing a degree}
  diabetes: {title: Predicting diabetes progression}
