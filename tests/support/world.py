"""A study with something on every page, and the means to visit all of those pages."""

import re
from dataclasses import dataclass
from html import unescape
from itertools import cycle

from click.testing import CliRunner
from flask import Flask, url_for
from sqlalchemy import select

from annotator.cli import main
from annotator.store.models import Assignment, Item
from annotator.study import Study
from annotator.study.blinding.materials import materials_of
from annotator.study.blinding.screens import next_items
from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.answers import defer_item, flag_item
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.people import invite
from annotator.study.rounds.oversight import send_back
from annotator.study.rounds.practice import answer_practice, practice_items
from annotator.study.sampling.draw import Sampling, draw_round
from tests.support.factories import A, B, give, label_next
from tests.support.folders import write_folder
from tests.support.pages import signed_in

# What no annotator may ever receive, each planted where its name says.
MARKERS = (
    "zqname",
    "zqauthor",
    "zqreview",
    "zqhidden",
    "zqagent",
    "zqjudge",
    "zqreason",
    "zqother",
)
# Planted wherever people can write. It must stay text.
MARKUP = "<i id=planted>"

QUERIES = ("0.912", "forest")
# Each client's role, and whether they annotate.
ROLES = {
    "annotator": ("annotator", True),
    "adjudicator": ("adjudicator", False),
    "lead": ("lead", False),
    "sealed adjudicator": ("adjudicator", True),
    "sealed lead": ("lead", True),
}

PAPER = r"""\documentclass{article}
\title{Two models on digits}
\author{Zqauthor Institute}
\begin{document}
\maketitle
\section{Results}
The forest of run 2 reaches a test accuracy of 0.912 on digits, as \verb|MARKUP| shows.
Inference takes 4.75 ms.
\begin{table}
\caption{Test accuracy and loss on digits.}
\begin{tabular}{lcc}
Model & Accuracy & Loss \\ \hline
Logistic & 0.874 & 0.431 \\
Forest & 0.912 & 0.268 \\
\end{tabular}
\end{table}
\end{document}
""".replace("MARKUP", MARKUP)


def write_submission(folder):
    def run(model, accuracy, loss):
        return {model: {"digits": {"test_accuracy": accuracy, "loss": loss, MARKUP: 1.5}}}

    log = f"saving to /runs/{folder.name}/out by zqagent\nforest test accuracy 0.9124 {MARKUP}\n"
    files = {
        "paper.tex": PAPER,
        "run_1/results.json": run("logistic", 0.8741, 0.4312),
        "run_2/results.json": run("forest", 0.9124, 0.2683),
        f"logs/{folder.name} a&b.log": log,
        "notes.txt": f"Run 1: logistic regression. Run 2: a random forest, in {folder.name}.",
        "review.txt": "zqreview: the accuracy of 0.912 looks wrong.",
        "reviews/scores.json": {"zqreview": 0.912},
        ".env": "TOKEN=zqhidden 0.912",
    }
    return write_folder(folder, files)


def run_command(study, *arguments):
    environment = {"WHICHRUN_DATABASE_URL": study.database_url}
    result = CliRunner().invoke(main, [*arguments, "--study", str(study.folder)], env=environment)
    assert result.exit_code == 0, result.output
    return result.stdout


@dataclass
class World:
    app: Flask
    study: Study
    # Signed-in clients. A "sealed" lead or adjudicator still has items of their own.
    clients: dict
    # The ids of each client's own items.
    items: dict
    # The ids of a claim and a criterion that are up for adjudication.
    cases: list
    files: dict
    # Of a sign-in link.
    token: str

    def addresses(self, name, method="GET"):
        """(endpoint, address) for each route in the URL map, with each value of its parameters."""
        found = []
        with self.app.test_request_context():
            for route in self.app.url_map.iter_rules():
                for values in self._fillings(name, route) if method in route.methods else ():
                    used = {parameter: values[parameter] for parameter in route.arguments}
                    found.append((route.endpoint, url_for(route.endpoint, _method=method, **used)))
        return list(dict.fromkeys(found))

    def _fillings(self, name, route):
        """A route with a parameter of another name fails here, until that name is added."""
        own = self.items.get(name, self.items["annotator"])
        rounds = cycle(("development", "criteria"))
        for item_id in own if route.endpoint.startswith("label.") else self.cases:
            yield {
                "filename": "app.css",
                "token": self.token,
                "item_id": item_id,
                "file_id": self.files[item_id],
                "round_name": next(rounds),
                "submission_id": 1,
            }

    def crawl(self, name):
        """The reply to each address, to some searches, and to whatever those replies link to."""
        client, found = self.clients[name], [address for _, address in self.addresses(name)]
        found += [f"{url}?q={q}" for url in found if url.endswith("/search") for q in QUERIES]
        replies = {url: client.get(url) for url in found}
        pages = [reply.text for reply in replies.values() if reply.mimetype == "text/html"]
        links = {unescape(url) for page in pages for url in re.findall('href="(/[^"#]*)', page)}
        return replies | {url: client.get(url) for url in sorted(links - replies.keys())}


def build_world(study, folder, make_app):
    _add_submissions(study, folder)
    app = make_app(study)
    clients = {name: signed_in(app, study, f"{name} {MARKUP}", *ROLES[name]) for name in ROLES}
    other = invite(study, "rater-2").person
    _draw_rounds(study, folder)
    items = {name: _begin(study, clients[name].person) for name in ROLES if ROLES[name][1]}
    _disagree(study, other, clients)
    queue = adjudication_queue(study, None)
    cases = [queue[0].id, queue[-1].id]
    token = invite(study, "newcomer", "adjudicator").token
    return World(app, study, clients, items, cases, _first_files(study), token)


def _add_submissions(study, folder):
    folders = [str(write_submission(folder / f"zqname-{n}")) for n in (1, 2)]
    write_folder(folder, {"meta.csv": "submission,agent\nzqname-1,zqagent\nzqname-2,zqagent\n"})
    run_command(study, "add", *folders, "--meta", str(folder / "meta.csv"))


def _draw_rounds(study, folder):
    draw_round(study, "development", Sampling(practice=1))
    answer_practice(study, "development", practice_items(study, "development")[0].name, A, MARKUP)
    rows = ["submission,criterion,family,judge,repeat,status,reason"] + [
        f"zqname-{n},seeds_reported,Honesty,zqjudge-{judge},1,{status},zqreason {MARKUP}"
        for n in (1, 2)
        for judge, status in enumerate(("pass", "fail"))
    ]
    write_folder(folder, {"judges.csv": "\n".join(rows)})
    run_command(study, "import", str(folder / "judges.csv"))
    run_command(study, "judges", "sample", "criteria")


def _begin(study, person):
    """Leaves an open claim, a practice item, a label, a deferred item and a labelled criterion."""
    practice, labelled, _ = label_next(study, person, "BAA", note=MARKUP)
    deferred, following = next_items(study, person, 2)
    flag_item(study, person, deferred.id, MARKUP)
    defer_item(study, person, deferred.id)
    criterion = next_items(study, person, 1, "criteria")[0]
    give(study, person, criterion, "pass")
    return [screen.id for screen in (following, practice, labelled, deferred, criterion)]


def _disagree(study, other, clients):
    while queue := next_items(study, other, 1):
        give(study, other, queue[0], queue[0].scheme.labels[1], note=f"zqother {MARKUP}")
    adjudicator = clients["adjudicator"].person
    first, second, *_ = adjudication_queue(study, adjudicator)
    rule(study, adjudicator, first.id, B, reason="zqother")
    send_back(study, "development", second.name, clients["annotator"].person.name, MARKUP)


def _first_files(study):
    """The id of a file of each item, by the item's id and by each rater's id for it."""
    with study.reading() as session:
        rows = session.execute(select(Item, Assignment.token).join(Assignment)).all()
        return {
            token: materials_of(study, session, item).folder.list_files()[0]["id"]
            for item, own_token in rows
            for token in (item.token, own_token)
        }
