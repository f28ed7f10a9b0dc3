"""Opening a report in headless Chromium, and pressing every tab of every plot."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--window-size=1400,1000", "--virtual-time-budget=60000", "--dump-dom"),
]
PROBE = """<head><script>
const seen = {errors: [], plots: [], fetched: []};
addEventListener("error", event => seen.errors.push(event.message ?? "load failed"), true);
addEventListener("unhandledrejection", event => seen.errors.push(String(event.reason)));
console.error = (...words) => seen.errors.push(words.join(" "));
const pause = time => new Promise(done => setTimeout(done, time));
const MARKS = ".js-line, .points path, .boxlayer path.box, .heatmaplayer image";
addEventListener("load", async () => {
  await pause(3000);
  for (const plot of document.querySelectorAll(".mqc-section .hc-plot")) {
    const section = plot.closest(".mqc-section");
    const tabs = [...section.querySelectorAll(".dataset-switch-group button")];
    for (const tab of tabs.length ? tabs : [null]) {
      tab?.click();
      await pause(50);
      seen.plots.push({
        title: section.querySelector("h3").textContent.trim(),
        tab: tab?.textContent,
        marks: plot.querySelectorAll(MARKS).length,
        words: [...plot.querySelectorAll("text")].map(text => text.textContent),
      });
    }
  }
  const sources = performance.getEntriesByType("resource").map(entry => entry.name);
  seen.fetched = sources.filter(source => !/^(data|blob):/.test(source));
  seen.text = document.querySelector(".mainpage").innerText;
  document.documentElement.innerHTML = "<pre id='seen'></pre>";
  document.getElementById("seen").textContent = JSON.stringify(seen);
});
</script>"""


def open_page(page, scratch):
    """The page's `text` and `plots`. Fails on an error, an empty plot or anything fetched."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    probed = scratch / "probed.html"
    probed.write_bytes(page.read_bytes().replace(b"<head>", PROBE.encode(), 1))
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [chromium, *FLAGS, *as_root, f"--user-data-dir={scratch / 'profile'}"]
    done = subprocess.run([*command, probed.as_uri()], capture_output=True, check=True, timeout=600)
    found = re.search('<pre id="seen">(.*)</pre>', done.stdout.decode())
    assert found, "the page did not finish loading"
    seen = json.loads(html.unescape(found[1]))
    assert seen["errors"] == []
    assert seen["fetched"] == []
    assert [(plot["title"], plot["tab"]) for plot in seen["plots"] if not plot["marks"]] == []
    return seen
