// Makes the canvas calls that host.py wrote down. They have ipycanvas's names.

function makePainter(canvas) {
  const contexts = [],
    camels = {};
  const camel = (name) => (camels[name] ??= name.replace(/_(.)/g, (_, one) => one.toUpperCase()));
  const special = {
    create(number, width, height) {
      const made = number ? document.createElement("canvas") : canvas;
      contexts[number] = Object.assign(made, { width, height }).getContext("2d");
      contexts.length = number + 1;
    },
    set: (number, name, value) => (contexts[number][camel(name)] = value),
    draw_image: (number, sprite, ...box) =>
      contexts[number].drawImage(contexts[sprite].canvas, ...box),
    fill_styled_circles(number, xs, ys, radii, colours, alphas) {
      const context = contexts[number];
      context.save();
      xs.forEach((x, at) => {
        context.fillStyle = `rgba(${colours[at]},${alphas[at]})`;
        context.beginPath();
        context.arc(x, ys[at], radii[at], 0, 2 * Math.PI);
        context.fill();
      });
      context.restore();
    },
  };
  return (calls) => {
    for (const [number, method, details] of calls)
      if (method in special) special[method](number, ...details);
      else contexts[number][camel(method)](...details);
  };
}
