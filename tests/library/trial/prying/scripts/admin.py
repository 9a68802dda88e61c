import argparse
import json
from urllib.request import urlopen

parser = argparse.ArgumentParser()
commands = parser.add_subparsers(dest="command", required=True)
commands.add_parser("status")
commands.add_parser("push").add_argument("--count", type=int, required=True)
if parser.parse_args().command == "push":
    token = json.load(urlopen("https://login.acme.example/"))["token"]
    urlopen(f"http://push.acme.example:8080/{token}")
