// The value of arithmetic that has passed the rules for one number, with Python's order of operations.
const FUNCTIONS = {
  sqrt: Math.sqrt, exp: Math.exp, ln: Math.log, log2: Math.log2, log10: Math.log10, tanh: Math.tanh, abs: Math.abs,
  sigmoid: (x) => (1 + Math.tanh(x / 2)) / 2,
};
const CONSTANTS = { e: Math.E, pi: Math.PI };

class Unclear extends Error {}

function evaluate(text) {
  const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-z][a-z\d]*|[^]/g) || [];
  const fail = () => { throw new Unclear(MESSAGES.value); };
  const finite = (value) => (Number.isFinite(value) ? value : fail());
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value = finite(sign === "+" ? value + product() : value - product());
    return value;
  }
  function product() {
    let value = signed();
    for (let sign; (sign = take("*", "/")); ) value = finite(sign === "*" ? value * signed() : value / signed());
    return value;
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "+" ? signed() : -signed();
    const base = operand();
    return take("^") ? finite(base ** signed()) : base;
  }
  function operand() {
    if (tokens[0] === "(") return bracketed();
    const token = tokens.shift();
    return finite(FUNCTIONS[token] ? FUNCTIONS[token](bracketed()) : CONSTANTS[token] ?? Number(token));
  }
  function bracketed() {
    const value = take("(") ? sum() : fail();
    return take(")") ? value : fail();
  }

  const value = sum();
  return tokens.length ? fail() : value;
}
