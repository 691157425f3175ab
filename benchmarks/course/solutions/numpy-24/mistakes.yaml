- name: mean-for-sum
  in: squared_error
  replace: np.sum
  with: np.mean
  hint: The error is a sum.
- name: no-factor-2
  in: gradient
  replace: 2 * X.T
  with: X.T
  hint: Differentiate the square.
- name: wrong-side
  in: ridge
  replace: X.shape[1]
  with: X.shape[0]
  hint: The penalty has one row for each weight.
- name: no-root
  in: distances
  replace: np.sqrt
  with: np.abs
  hint: These are squared distances.
