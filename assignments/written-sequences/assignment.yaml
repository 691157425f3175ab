title: Written assignment on sequences
sections:
  - title: Recurrent networks
    from: [13-rnn]
    points: 12
    draw: 2
  - title: Recurrent networks
    from: [13-rnn]
    points: 7
  - title: LSTMs and attention
    from: [14-lstm]
    points: 12
    draw: 2
  - title: LSTMs and attention
    from: [14-lstm]
    points: 7
