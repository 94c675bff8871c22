"""usage: use_desk.py CLASS.zip CLASSES COMMAND...

Runs inside an image. Starts the desk, has it mark the fox class unless it has the class already,
and prints what it found as JSON.
"""

import json
import os
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

work, classes, *command = sys.argv[1:]
desk = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
address = next(line for line in desk.stdout if line.startswith("http")).strip()
site = address.split("/?")[0]
browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
browser.open(address)
was_there = b'href="/classes/class' in browser.open(site + "/classes").read()
if not was_there:
    form = (b'--cut\r\nContent-Disposition: form-data; name="rubric"\r\n\r\n'
            b"/usr/share/grader/rubrics/fox-chicken-grain/rubric.yaml\r\n"
            b'--cut\r\nContent-Disposition: form-data; name="work"; filename="class.zip"\r\n\r\n'
            + Path(work).read_bytes() + b"\r\n--cut--\r\n")
    browser.open(urllib.request.Request(
        site + "/classes", form, {"Content-Type": "multipart/form-data; boundary=cut"}))
    while "go" not in json.load(browser.open(site + "/classes/class/progress")):
        time.sleep(1)
page = browser.open(site + "/classes/class").status
desk.terminate()
desk.wait()
print(json.dumps({"user": os.getuid(), "was_there": was_there, "address": address, "page": page,
                  "results": json.loads(Path(classes, "class/results.json").read_text())}))
