// Plays each .replay on the page. docs/results.md describes the data.
"use strict";

(() => {
  const framesPerSecond = 8;
  const bytesPerDot = 5;
  const absent = 255;
  const signalLooks = {
    r: { shape: 1, colour: "#d62828" },
    y: { shape: 2, colour: "#e9a800" },
    g: { shape: 0, colour: "#1a9c48" },
  };
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // Each level of detail has a shape as well as a colour.
  function traceDot(pen, detail, x, y, size) {
    const corners = [0, 4, 3, 4][detail % 4];
    const start = [0, Math.PI / 4, -Math.PI / 2, 0][detail % 4];
    if (corners === 0) {
      pen.moveTo(x + size, y);
      pen.arc(x, y, size, 0, 2 * Math.PI);
    }
    for (let corner = 0; corner < corners; ++corner) {
      const angle = start + (2 * Math.PI * corner) / corners;
      pen[corner === 0 ? "moveTo" : "lineTo"](x + 1.25 * size * Math.cos(angle), y + 1.25 * size * Math.sin(angle));
    }
    pen.closePath();
  }

  class Screen {
    constructor(parent, replay, variant) {
      const figure = add(parent, "figure");
      add(figure, "figcaption", { textContent: variant.name });
      this.canvas = add(figure, "canvas");
      this.canvas.setAttribute("aria-label", `The replay of ${variant.name}`);
      this.replay = replay;
      this.viewers = variant.viewers;
      this.dots = new DataView(Uint8Array.from(atob(variant.dots), (letter) => letter.charCodeAt(0)).buffer);
      this.frames = this.viewers.length;
    }

    fit() {
      const [left, bottom, right, top] = this.replay.bounds;
      const width = Math.max(Math.round(this.canvas.clientWidth * devicePixelRatio), 50);
      const height = Math.round(width * Math.min(Math.max((top - bottom) / (right - left) || 1, 0.4), 1.1));
      if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
      this.scale = 0.95 * Math.min(width / (right - left || 1), height / (top - bottom || 1));
      this.x = (metres) => width / 2 + (metres - (left + right) / 2) * this.scale;
      this.y = (metres) => height / 2 - (metres - (bottom + top) / 2) * this.scale;
    }

    drawSegments(pen, numbers, style, width) {
      pen.beginPath();
      for (let i = 0; i < numbers.length; i += 4) {
        pen.moveTo(this.x(numbers[i]), this.y(numbers[i + 1]));
        pen.lineTo(this.x(numbers[i + 2]), this.y(numbers[i + 3]));
      }
      Object.assign(pen, { strokeStyle: colour(style), lineWidth: width * devicePixelRatio }).stroke();
    }

    drawViewers(pen, frame) {
      for (const [x, y, angle, halfAngle, range] of this.viewers[frame]) {
        pen.beginPath();
        pen.moveTo(this.x(x), this.y(y));
        pen.arc(this.x(x), this.y(y), Math.max(range * this.scale, 0), -angle - halfAngle, -angle + halfAngle);
        Object.assign(pen, { fillStyle: colour("--band") }).fill();
        pen.beginPath();
        traceDot(pen, 0, this.x(x), this.y(y), 5 * devicePixelRatio);
        Object.assign(pen, { strokeStyle: colour("--ink"), lineWidth: 2 * devicePixelRatio }).stroke();
      }
    }

    // A signal's state shows in its shape too: a red one is a square, a yellow one a triangle, and a green one a ring.
    drawSignals(pen, frame) {
      const { places, colours } = this.replay.signals ?? { places: [], colours: [] };
      const size = Math.min(Math.max(1.2 * this.scale, 2 * devicePixelRatio), 5 * devicePixelRatio);
      [...(colours[frame] ?? "")].forEach((letter, signal) => {
        const look = signalLooks[letter];
        if (!look) return;
        pen.beginPath();
        traceDot(pen, look.shape, this.x(places[2 * signal]), this.y(places[2 * signal + 1]), size);
        Object.assign(pen, { fillStyle: look.colour, strokeStyle: look.colour, lineWidth: devicePixelRatio });
        pen[letter === "g" ? "stroke" : "fill"]();
      });
    }

    dotAt(frame, entity) {
      const at = (frame * this.replay.entities + entity) * bytesPerDot;
      return [this.dots.getUint16(at, true) / 65535, this.dots.getUint16(at + 2, true) / 65535, this.dots.getUint8(at + 4)];
    }

    drawDots(pen, frame, between) {
      const paths = new Map();
      const size = Math.min(Math.max(this.canvas.width / 190, 1.6 * devicePixelRatio), 3 * devicePixelRatio);
      for (let entity = 0; entity < this.replay.entities; ++entity) {
        const [x, y, detail] = this.dotAt(frame, entity);
        if (detail === absent) continue;
        const [nextX, nextY, nextDetail] = this.dotAt(Math.min(frame + 1, this.frames - 1), entity);
        // A jump is not a move.
        const share = nextDetail === absent || Math.hypot(nextX - x, nextY - y) > 0.1 ? 0 : between;
        const metres = (axis, from, to) => this.replay.bounds[axis] + (from + (to - from) * share) * this.replay.size;
        if (!paths.has(detail)) paths.set(detail, new Path2D());
        traceDot(paths.get(detail), detail, this.x(metres(0, x, nextX)), this.y(metres(1, y, nextY)), size);
      }
      for (const [detail, path] of paths) Object.assign(pen, { fillStyle: colour(`--s${detail % 6}`) }).fill(path);
    }

    draw(position) {
      this.fit();
      const pen = this.canvas.getContext("2d");
      pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
      this.drawSegments(pen, this.replay.roads, "--grid", 2.5);
      this.drawSegments(pen, this.replay.walls, "--soft", 1);
      if (this.frames === 0) return;
      const frame = Math.min(Math.floor(position), this.frames - 1);
      this.drawViewers(pen, frame);
      this.drawSignals(pen, frame);
      this.drawDots(pen, frame, position % 1);
    }
  }

  function drawKey(key, names) {
    key.replaceChildren();
    names.forEach((name, detail) => {
      const entry = add(key, "span");
      const pen = add(entry, "canvas", { width: 28, height: 28 }).getContext("2d");
      traceDot(pen, detail, 14, 14, 10);
      Object.assign(pen, { fillStyle: colour(`--s${detail % 6}`) }).fill();
      entry.append(name);
    });
  }

  function setUp(holder) {
    const replay = JSON.parse(holder.querySelector("script").textContent);
    const controls = add(holder, "div", { className: "controls" });
    const key = add(holder, "div", { className: "key" });
    const row = add(holder, "div", { className: "screens" });
    row.style.maxWidth = `${560 * replay.variants.length}px`;
    const screens = replay.variants.map((variant) => new Screen(row, replay, variant));
    const last = Math.max(...screens.map((screen) => screen.frames), 2) - 1;
    const button = add(controls, "button", { textContent: "Play" });
    const slider = add(controls, "input", { type: "range", min: 0, max: last, step: "any", value: 0 });
    if (Number.isFinite(replay.parts_s)) slider.valueAsNumber = Math.max(0, (replay.parts_s - replay.start_s) / replay.frame_s) || 0;
    slider.setAttribute("aria-label", "Simulated time");
    const clock = add(controls, "output");
    let request = 0;

    const draw = () => {
      clock.textContent = `${(replay.start_s + slider.valueAsNumber * replay.frame_s).toFixed(1)} s`;
      for (const screen of screens) screen.draw(slider.valueAsNumber);
    };
    const pause = () => {
      cancelAnimationFrame(request);
      request = 0;
      button.textContent = "Play";
    };
    const advance = (before) => {
      request = requestAnimationFrame((now) => {
        slider.valueAsNumber += (Math.min(now - (before ?? now), 200) / 1000) * framesPerSecond;
        draw();
        if (slider.valueAsNumber < last) advance(now);
        else pause();
      });
    };
    button.addEventListener("click", () => {
      if (request !== 0) return pause();
      if (slider.valueAsNumber >= last) slider.valueAsNumber = 0;
      button.textContent = "Pause";
      return advance();
    });
    slider.addEventListener("input", draw);
    const drawAll = () => {
      drawKey(key, replay.detail_names);
      draw();
    };
    addEventListener("resize", drawAll);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
    drawAll();
  }

  document.querySelectorAll(".replay").forEach(setUp);
})();
