# Each entry is a small edit of the reference. A student whose results match it gets the hint.
- name: targets-less-predictions
  in: residuals
  replace: X @ w - y
  with: y - X @ w
  hint: Books differ on the order of this subtraction. Here a prediction that is too high gives a positive residual.
- name: mean-for-sum
  in: objective
  replace: np.sum
  with: np.mean
  hint: The squared error here is a total over the examples. An average makes the penalty count n times as much.
- name: penalty-on-every-entry
  in: ridge
  replace: lam * np.eye(X.shape[1])
  with: lam
  hint: The penalty belongs on the diagonal only. Adding a scalar to a matrix adds it to every entry.
