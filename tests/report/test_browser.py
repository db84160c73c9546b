"""The HTML report in Chromium: on a desktop, on a phone and on paper."""

import functools
import html
import http.server
import json
import os
import re
import subprocess
import tempfile
import threading
import unittest

import saved
import units
from support import product

WIDTHS = (1100, 320)

# The reports allow no script of ours, so a page around them looks at the result.
INSPECTOR = """<!DOCTYPE html><link rel="icon" href="data:,">%s<pre></pre><script>
function use(page) {
  const places = () => [...page.querySelectorAll("#healthy[open] .gpus b")]
    .map(e => e.textContent.split(" ")[0]);
  const change = (element, value, event) => {
    element.value = value;
    element.dispatchEvent(new Event(event));
  };
  const [search, standing] = page.querySelector("#filters").children;
  const sort = () => page.querySelectorAll("#healthy .head button")[2].click();
  const steps = {
    folded: () => {},
    opened: () => page.querySelector("#healthy > summary").click(),
    more: () => page.querySelector("#healthy .more").click(),
    slowest: sort,
    fastest: sort,
    searched: () => change(search, "N17 0000:02", "input"),
    failed: () => { search.value = ""; change(standing, "failed", "change"); },
  };
  const seen = {};
  for (const [name, step] of Object.entries(steps)) {
    step();
    seen[name] = places();
  }
  page.querySelector("#attention .gpus summary").click();
  seen.details = page.querySelector("#attention .gpus [open] dl").textContent;
  return seen;
}
function inspect(frame) {
  const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
  const drawn = query => all(query).filter(e => {
    const box = e.getBoundingClientRect();
    return box.width >= 2 && box.height >= 2;
  });
  return {
    name: frame.name,
    rows: all(".gpus > details").length,
    controls: drawn("#filters input").length,
    used: frame.name == "many" && use(page),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    verdict: all("h1")[0].innerText,
    verdictTop: all("h1")[0].getBoundingClientRect().top,
    color: frame.contentWindow.getComputedStyle(all("h1")[0]).color,
    text: page.body.innerText,
    active: all("script, link, img, iframe, [src], [href]:not([href^='#'])").length,
    cells: drawn(".map i").length,
    hot: drawn(".map i[class]").map(e => e.title),
    bars: drawn(".bits i").map(e => e.closest("div").title),
    spread: drawn(".bars i").map(e => e.closest("div").title.split(":")[0]),
    marks: drawn(".matrix i").length,
    cores: drawn(".cores i").map(e => [e.className, e.getBoundingClientRect().height]),
    charts: drawn("figure svg").length,
    failed: drawn(".matrix i.fail").map(e => e.title.split(":")[0]),
  };
}
onload = () => document.querySelector("pre").textContent =
  JSON.stringify([...document.querySelectorAll("iframe")].map(inspect));
</script>"""


def chromium(*arguments):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", "--headless", "--disable-gpu", "--disable-quic"]
        command += [
            "--no-first-run",
            "--disable-background-networking",
            "--disable-sync",
        ]
        command += ["--disable-component-update", f"--user-data-dir={profile}"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        return subprocess.run(
            [*command, *arguments], capture_output=True, check=True, timeout=240
        ).stdout.decode()


def with_every_test(report):
    tests = report["devices"][0]["tests"]
    listing = product.run("--list-tests", "--shader-test", report=False).stdout
    shader = {"kind": "shader", "status": "pass", "cases": 65536}
    tests += [{"name": line.split()[0], **shader} for line in listing.splitlines()]
    return report


class Browser(saved.Case):
    def write_page(self, name, *reports):
        paths = [self.save(f"{name}{n}.json", r) for n, r in enumerate(reports)]
        self.report("--html", self.folder / f"{name}.html", *paths)

    def inspect(self, names):
        """What each page looks like at each width. Nothing else may be fetched."""
        frames = "".join(
            f"<iframe name={name} src={name}.html width={width} height=700"
            f"{' sandbox=allow-same-origin' * (name == 'scriptless')}></iframe>"
            for name in names
            for width in WIDTHS
        )
        (self.folder / "index.html").write_text(INSPECTOR % frames)
        fetched = set()

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                fetched.add(getattr(self, "path", "/"))

        handler = functools.partial(Handler, directory=self.folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                page = chromium("--dump-dom", f"http://127.0.0.1:{server.server_port}/")
            finally:
                server.shutdown()
        self.assertEqual(fetched, {"/", *(f"/{name}.html" for name in names)})
        return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", page, re.S)[1]))

    def check_passing(self, view):
        self.assertEqual((view["verdict"], view["hot"], view["bars"]), ("PASS", [], []))
        self.assertGreater(view["cells"], 0)
        self.assertGreaterEqual(view["charts"], 2)
        self.assertGreater(view["marks"], 5000)
        self.assertIn("Cannot show", view["text"])

    def check_failing(self, view):
        device = saved.failing()["devices"][0]
        self.assertEqual(view["verdict"], "FAIL")
        self.assertEqual(
            [title.split(":")[0] for title in view["hot"]], ["from offset 0x120000"]
        )
        self.assertEqual([title.split(":")[0] for title in view["bars"]], ["bit 13"])
        failed = [t["name"] for t in device["tests"] if t["status"] == "fail"]
        self.assertCountEqual(
            view["failed"], [n for n in failed if n.startswith("shader.")]
        )
        order = [device["diagnosis"][0]["summary"], device["uuid"], "Errors across"]
        order += ["Wrong bits", "over time", "Shader matrix", device["replay"]]
        places = [view["text"].index(words) for words in order]
        self.assertEqual(places, sorted(places))

    def check_units(self, view):
        self.assertIn("wrong on cores 3, 17-19", view["text"])
        self.assertEqual([name for name, _ in view["cores"]].count("wrong"), 2)
        heights = dict(view["cores"])
        self.assertEqual(set(heights), {"right", "wrong", "unseen"})
        self.assertEqual(len(set(heights.values())), 3, "told apart by colour alone")

    def check_lost(self, view):
        self.assertEqual(view["verdict"], "DEVICE-ERROR")
        self.assertIn("the device was lost", view["text"])
        self.assertNotIn("no errors", view["text"])

    def check_hostile(self, view):
        self.assertIn("<script>alert(1)</script>", view["text"])
        self.assertEqual(view["spread"], ["word 15", "channel 0", "channel 93"])
        self.assertIn("Error rate over time", view["text"])

    def check_software(self, view):
        self.assertIn("No GPU was tested", view["text"])

    def check_several(self, view):
        self.assertIn("Of 2 devices, 1 failed, 1 passed.", view["text"])
        self.assertLess(view["text"].index("GPU 1"), view["text"].index("GPU 0"))

    def check_fleet(self, view):
        self.assertEqual(view["verdict"], "FAIL")
        text = view["text"]
        self.assertLess(text.index("Need attention"), text.rindex("Healthy"))

    def check_many(self, view):
        used = view["used"]
        self.assertEqual((view["rows"], view["controls"]), (201, 1))
        counts = [len(used[step]) for step in ("folded", "opened", "more", "failed")]
        self.assertEqual(counts, [0, 200, 240, 0])
        self.assertEqual((used["slowest"][0], used["fastest"][0]), ("n29", "n0"))
        self.assertEqual(used["searched"], ["n17"])
        self.assertIn(saved.uuid(0), used["details"])

    def check_scriptless(self, view):
        self.assertEqual((view["rows"], view["controls"]), (241, 0))
        self.assertIn("wrong-data: 3 errors", view["text"])

    def test_on_screen(self):
        several = saved.with_device(saved.failing(), index=1)
        several["devices"].insert(0, saved.passing()["devices"][0])
        many = [saved.node("bad", saved.broken(name="Model B"))]
        for n in range(30):
            cards = (saved.card(i, gbs=1010 - n) for i in range(8))
            many.append(saved.node(f"n{n}", *cards))
        pages = {
            "many": many,
            "scriptless": many,
            "several": [several],
            "passing": [with_every_test(saved.passing())],
            "failing": [saved.failing()],
            "units": [units.mixed()],
            "lost": [saved.lost()],
            "hostile": [saved.hostile()],
            "software": [saved.with_device(saved.passing(), type="software")],
            "fleet": [saved.passing(host="a"), saved.failing(), saved.hostile(), b"{"],
        }
        for name, reports in pages.items():
            self.write_page(name, *reports)
        views = self.inspect(pages)
        self.assertEqual(len(views), len(pages) * len(WIDTHS))
        for view in views:
            with self.subTest(view["name"]):
                scripts = int(view["name"] in ("fleet", "many", "scriptless"))
                self.assertEqual((view["overflow"], view["active"]), (0, scripts))
                self.assertLess(view["verdictTop"], 400)
                getattr(self, f"check_{view['name']}")(view)
        colors = {view["name"]: view["color"] for view in views}
        self.assertEqual(
            len({colors[n] for n in ("passing", "failing", "software")}), 3
        )

    def test_on_paper(self):
        self.write_page("failing", saved.failing())
        pdf = self.folder / "failing.pdf"
        chromium(f"--print-to-pdf={pdf}", (self.folder / "failing.html").as_uri())
        self.assertIn(len(re.findall(rb"/Type /Page\b", pdf.read_bytes())), range(2, 6))


if __name__ == "__main__":
    unittest.main()
