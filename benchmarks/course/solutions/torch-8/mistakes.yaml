- name: swapped-gates
  in: cell
  replace: f, i, g, o
  with: i, f, g, o
  hint: The forget gate comes first.
- name: wrong-axis
  in: attention
  replace: dim=1
  with: dim=0
  hint: Each query's weights sum to one.
