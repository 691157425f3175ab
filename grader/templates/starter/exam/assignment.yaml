title: An exam
sections:
  - title: Calculations
    from: [examples]  # Topics, which are the folders in questions/, or single questions.
    points: 4
    draw: 1
