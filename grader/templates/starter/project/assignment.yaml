title: Final project
rubric:
  The question is clear, and the data can answer it: 20
  The method is sound, and is compared with a baseline: 40
  The conclusions follow from results on held-out data: 25
  The report is easy to follow: 15
