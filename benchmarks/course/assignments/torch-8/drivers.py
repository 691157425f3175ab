def input_gradient(code, xs, *rest):
    xs = xs.clone().requires_grad_()
    code.sequence(xs, *rest).sum().backward()
    return xs.grad
