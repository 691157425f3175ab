title: Final exam
limits: {cpu_seconds: 2}
sections:
  # Only calculations come from the midterm's topics, since its solutions give away the other kinds.
  - title: Linear models and evaluation
    from: [01-regression, 02-classifiers, 03-evaluation, 04-regularization]
    points: 6
    draw: 2
  - title: Trees, features and margins
    from: [05-trees, 06-features, 07-neighbours, 08-svm]
    points: 6
    draw: 2
  - title: Ensembles
    from: [09-ensembles]
    points: 6
  - title: Networks and backpropagation
    from: [10-networks, 11-backprop]
    points: 6
    draw: 3
  - title: Convolution
    from: [12-cnn]
    points: 6
  - title: Sequences
    from: [13-rnn, 14-lstm]
    points: 6
    draw: 3
  - title: Ideas
    from: [09-ensembles, 10-networks, 11-backprop, 12-cnn, 13-rnn, 14-lstm]
    points: 3
    draw: 4
  - title: Explaining
    from: [09-ensembles, 11-backprop, 13-rnn]
    points: 4
    draw: 2
  - title: Code
    from: [10-networks, 12-cnn, 14-lstm]
    points: 4
    draw: 2
