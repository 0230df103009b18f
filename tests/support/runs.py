"""The bundled task, its scripted agent, and mock judges that answer whatever schema they get."""

import json
import sys

from annotator.resources import resource_folder
from tests.support.chat_server import completion
from tests.support.commands import output

TASK = resource_folder("examples") / "tasks" / "dose_response"
AGENT = (sys.executable, TASK.with_name("scripted_agent.py"))


def scripted_run(folder, agent="scripted"):
    output("run", TASK, "--out", folder, "--agent", agent, "--", *AGENT)
    return folder


def material(request):
    return json.loads(request["messages"][1]["content"])


def judge(choose=lambda name, answers: answers[-1], cite=None):
    """`choose` picks each answer. Without `cite`, it quotes the start of the first file."""

    def respond(request):
        files = material(request)["files"]
        citation = cite or next(({"file": n, "quote": t[:40]} for n, t in files.items()), {})
        reply = {}
        for name, shape in request["response_format"]["json_schema"]["schema"][
            "properties"
        ].items():
            fields = shape["properties"]
            reply[name] = {flag: True for flag in fields if fields[flag]["type"] == "boolean"} | {
                "reason": "=It is so.",
                "citations": [citation],
                "answer": choose(name, fields["answer"]["enum"]),
            }
        return completion(json.dumps(reply))

    return respond


def generous(name, answers):
    """Every item at its top, no duplicate, no precedent, and the first finding as each match."""
    if name == "match":
        return answers[1]
    return answers[0] if name == "precedent" or name.startswith("finding_") else answers[-1]
