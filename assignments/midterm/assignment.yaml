title: Midterm
limits: {cpu_seconds: 2}
sections:
  - title: Regression
    from: [01-regression, 04-regularization]
    points: 6
    draw: 2
  - title: Classifiers and their evaluation
    from: [02-classifiers, 03-evaluation]
    points: 6
    draw: 2
  - title: Trees and features
    from: [05-trees, 06-features]
    points: 6
    draw: 2
  - title: Neighbours and margins
    from: [07-neighbours, 08-svm]
    points: 6
    draw: 2
  - title: Ideas
    from: [01-regression, 02-classifiers, 03-evaluation, 04-regularization, 05-trees, 06-features, 07-neighbours, 08-svm]
    points: 3
    draw: 2
  - title: Explaining
    from: [01-regression, 03-evaluation, 05-trees, 07-neighbours]
    points: 4
  - title: Code
    from: [02-classifiers, 04-regularization, 06-features, 08-svm]
    points: 4
