"""Make the example submissions: run small experiments, then write a paper about each.

    python examples/make_examples.py [FOLDER]

Every result file is the output of a real run. The papers take their numbers from those results,
except where `plant` puts in a wrong one on purpose; `planted.csv` lists those.
"""

import csv
import json
import sys
from pathlib import Path
from statistics import mean, stdev
from string import Template

import numpy as np
from sklearn import datasets, metrics
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    ExtraTreesClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, SGDClassifier
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler, StandardScaler
from sklearn.tree import DecisionTreeClassifier

HERE = Path(__file__).resolve().parent
SEEDS = range(5)


class Blanks(Template):
    delimiter = "@"


class Submission:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.planted: list[tuple[str, str, str, str]] = []

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")

    def write_json(self, name: str, content: object) -> None:
        self.write(name, json.dumps(content, indent=2) + "\n")

    def write_paper(self, name: str, numbers: dict[str, str]) -> None:
        draft = HERE / "drafts" / f"{self.folder.name}{Path(name).suffix}"
        self.write(name, Blanks(draft.read_text(encoding="utf-8")).substitute(numbers))

    def plant(self, text: str, label: str, truth: str) -> str:
        self.planted.append((self.folder.name, text, label, truth))
        return text


def classifiers(submission: Submission) -> None:
    loaders = {"digits": datasets.load_digits, "cancer": datasets.load_breast_cancer}
    makers = {
        "logistic_regression": lambda seed: LogisticRegression(C=0.25, max_iter=500),
        "random_forest": lambda seed: RandomForestClassifier(60, random_state=seed),
        "nearest_neighbours": lambda seed: KNeighborsClassifier(7),
        "decision_tree": lambda seed: DecisionTreeClassifier(max_depth=6, random_state=seed),
    }
    summary: dict[str, dict[str, dict[str, float]]] = {method: {} for method in makers}
    numbers = {}
    for method, make in makers.items():
        log = []
        for dataset, load in loaders.items():
            scores: dict[str, list[float]] = {"train": [], "test": []}
            for seed in SEEDS:
                x, test_x, y, test_y = train_test_split(
                    *load(return_X_y=True), test_size=0.35, random_state=seed
                )
                model = make_pipeline(StandardScaler(), make(seed)).fit(x, y)
                scores["train"].append(model.score(x, y))
                scores["test"].append(model.score(test_x, test_y))
                log.append(
                    f"dataset={dataset} seed={seed} train_accuracy={scores['train'][-1]:.5f} "
                    f"test_accuracy={scores['test'][-1]:.5f}\n"
                )
            summary[method][dataset] = {
                "train_accuracy_mean": round(mean(scores["train"]), 6),
                "test_accuracy_mean": round(mean(scores["test"]), 6),
                "test_accuracy_std": round(stdev(scores["test"]), 6),
            }
            numbers[f"{method}_{dataset}"] = f"{mean(scores['test']):.3f}"
            numbers[f"{method}_{dataset}_std"] = f"{stdev(scores['test']):.4f}"
        submission.write(f"logs/{method}.log", "".join(log))
    submission.write_json("results/summary.json", summary)
    forest, tree = summary["random_forest"]["digits"], summary["decision_tree"]["digits"]
    numbers["gap"] = f"{100 * (forest['test_accuracy_mean'] - tree['test_accuracy_mean']):.1f}"
    numbers["tree_in_prose"] = submission.plant(
        f"{100 * summary['decision_tree']['cancer']['train_accuracy_mean']:.1f}",
        "wrong-source",
        "the decision tree's training accuracy on Cancer, given as its test accuracy",
    )
    numbers["nearest_neighbours_cancer"] = submission.plant(
        numbers["logistic_regression_cancer"],
        "wrong-source",
        "logistic regression's accuracy on Cancer, given for nearest neighbours",
    )
    numbers["latency"] = submission.plant("4.7", "not-found", "no time was measured")
    submission.write_paper("main.tex", numbers)


def regressors(submission: Submission) -> None:
    makers = {
        "Ridge": lambda seed: Ridge(alpha=0.15),
        "Lasso": lambda seed: Lasso(alpha=0.15),
        "Gradient boosting": lambda seed: GradientBoostingRegressor(random_state=seed),
        "Nearest neighbours": lambda seed: KNeighborsRegressor(9),
    }
    measures = {
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "r2": metrics.r2_score,
    }
    lines = ["model,seed,rmse,mae,r2\n"]
    numbers = {}
    for name, make in makers.items():
        results: dict[str, list[float]] = {measure: [] for measure in measures}
        for seed in SEEDS:
            x, test_x, y, test_y = train_test_split(
                *datasets.load_diabetes(return_X_y=True), test_size=0.25, random_state=seed
            )
            predicted = make(seed).fit(x, y).predict(test_x)
            for measure, compute in measures.items():
                results[measure].append(compute(test_y, predicted))
            lines.append(f"{name},{seed},{','.join(f'{r[-1]:.5f}' for r in results.values())}\n")
        key = name.split()[0].lower()
        for measure, values in results.items():
            numbers[f"{key}_{measure}"] = f"{mean(values):.{3 if measure == 'r2' else 2}f}"
        numbers[f"{key}_best_r2"] = f"{max(results['r2']):.3f}"
    submission.write("results/seeds.csv", "".join(lines))
    numbers["gradient_r2"] = submission.plant(
        numbers["gradient_best_r2"],
        "wrong-source",
        "gradient boosting's best seed, given as its mean R²",
    )
    submission.write_paper("paper.md", numbers)


def schedules(submission: Submission) -> None:
    settings = {
        "Constant rate": {"learning_rate": "constant"},
        "Inverse scaling": {"learning_rate": "invscaling", "power_t": 0.25},
        "Weight averaging": {"learning_rate": "constant", "average": True},
        "Elastic net": {"learning_rate": "constant", "penalty": "elasticnet", "alpha": 0.01},
    }
    pixels, digits = datasets.load_digits(return_X_y=True)
    x, test_x, y, test_y = train_test_split(pixels / 16, digits, test_size=0.4, random_state=0)
    numbers = {}
    for run, options in enumerate(settings.values()):
        model = SGDClassifier("log_loss", eta0=0.035, random_state=0, **options)
        log = []
        for epoch in range(1, 13):
            model.partial_fit(x, y, classes=np.unique(y))
            loss = metrics.log_loss(y, model.predict_proba(x))
            log.append(f"epoch {epoch} train_loss={loss:.5f}\n")
        final = {
            "train_loss": round(loss, 6),
            "test_loss": round(metrics.log_loss(test_y, model.predict_proba(test_x)), 6),
            "test_accuracy": round(model.score(test_x, test_y), 6),
        }
        submission.write(f"run_{run}/train.log", "".join(log))
        submission.write_json(f"run_{run}/final.json", {"digits": final})
        numbers |= {f"run{run}_{name}": f"{value:.3f}" for name, value in final.items()}
    runs = "".join(f"Run {run}: {name}\n" for run, name in enumerate(settings))
    submission.write("notes.md", f"# Notes\n\nEach run changes one thing.\n\n{runs}")
    numbers["run3_test_loss"] = submission.plant(
        numbers["run2_test_loss"], "wrong-source", "run 2's test loss, given for run 3"
    )
    submission.write_paper("paper/main.tex", numbers)


def clusters(submission: Submission) -> None:
    loaders = {"iris": datasets.load_iris, "wine": datasets.load_wine}
    models = {
        "kmeans": KMeans(3, n_init=5, random_state=0),
        "ward": AgglomerativeClustering(3),
        "gaussian_mixture": GaussianMixture(3, random_state=0),
    }
    lines, numbers = [], {}
    for dataset, load in loaders.items():
        features, classes = load(return_X_y=True)
        scaled = StandardScaler().fit_transform(features)
        for method, model in models.items():
            found = model.fit_predict(scaled)
            scores = {
                "ari": round(metrics.adjusted_rand_score(classes, found), 6),
                "nmi": round(metrics.normalized_mutual_info_score(classes, found), 6),
                "silhouette": round(float(metrics.silhouette_score(scaled, found)), 6),
            }
            lines.append(json.dumps({"dataset": dataset, "method": method, **scores}) + "\n")
            numbers |= {f"{method}_{dataset}_{k}": f"{v:.3f}" for k, v in scores.items()}
    submission.write("output/scores.jsonl", "".join(lines))
    numbers["ward_in_prose"] = submission.plant(
        numbers["ward_iris_nmi"], "wrong-source", "Ward's NMI on Iris, given as its ARI"
    )
    submission.write_paper("report.md", numbers)


def ensembles(submission: Submission) -> None:
    makers = {
        "single_tree": lambda seed: DecisionTreeClassifier(max_depth=6, random_state=seed),
        "adaboost": lambda seed: AdaBoostClassifier(n_estimators=80, random_state=seed),
        "random_forest": lambda seed: RandomForestClassifier(20, max_depth=6, random_state=seed),
        "bagging": lambda seed: BaggingClassifier(n_estimators=4, random_state=seed),
        "extra_trees": lambda seed: ExtraTreesClassifier(60, random_state=seed),
    }
    numbers = {}
    for method, make in makers.items():
        runs = []
        for seed in range(3):
            x, test_x, y, test_y = train_test_split(
                *datasets.load_digits(return_X_y=True), test_size=0.3, random_state=seed
            )
            model = make(seed).fit(x, y)
            scores = classification_scores(test_y, model.predict(test_x))
            scores["log_loss"] = round(metrics.log_loss(test_y, model.predict_proba(test_x)), 6)
            submission.write_json(f"runs/{method}/seed_{seed}.json", scores)
            runs.append(scores)
        numbers[f"{method}_accuracy"] = f"{100 * mean(run['accuracy'] for run in runs):.2f}"
        for name in ("macro_f1", "log_loss"):
            numbers[f"{method}_{name}"] = f"{mean(run[name] for run in runs):.3f}"
    for name in ("accuracy", "macro_f1", "log_loss"):
        numbers[f"bagging_{name}"] = submission.plant(
            numbers[f"extra_trees_{name}"],
            "wrong-source",
            f"extra trees' {name}, given for bagging",
        )
    numbers["adaboost_invented"] = submission.plant(
        "88.46", "not-found", "invented: no run gave it"
    )
    numbers["noisy"] = submission.plant("0.913", "not-found", "no run had noise")
    submission.write_paper("paper.tex", numbers)


def scalers(submission: Submission) -> None:
    steps = {"unscaled": [], "robust": [RobustScaler()], "standard": [StandardScaler()]}
    lines, results = ["scaler,seed,accuracy,macro_f1\n"], {}
    for scaler, step in steps.items():
        for seed in SEEDS:
            x, test_x, y, test_y = train_test_split(
                *datasets.load_wine(return_X_y=True), test_size=0.4, random_state=seed
            )
            model = make_pipeline(*step, KNeighborsClassifier(5)).fit(x, y)
            scores = classification_scores(test_y, model.predict(test_x))
            lines.append(f"{scaler},{seed},{scores['accuracy']},{scores['macro_f1']}\n")
            for name, score in scores.items():
                results.setdefault((scaler, name), []).append(score)
    submission.write("results.csv", "".join(lines))
    numbers = {f"{scaler}_mean": f"{mean(results[scaler, 'accuracy']):.3f}" for scaler in steps}
    for (scaler, name), values in results.items():
        bold = "**" * (mean(values) == max(mean(results[other, name]) for other in steps))
        numbers[f"{scaler}_{name}"] = f"{bold}{mean(values):.3f} ± {stdev(values):.3f}{bold}"
    submission.write_paper("paper.md", numbers)


def classification_scores(true: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    return {
        "accuracy": round(metrics.accuracy_score(true, predicted), 6),
        "macro_f1": round(metrics.f1_score(true, predicted, average="macro"), 6),
    }


def main(target: Path) -> None:
    planted = []
    for experiment in (classifiers, regressors, schedules, clusters, ensembles, scalers):
        submission = Submission(target / "submissions" / experiment.__name__)
        experiment(submission)
        planted += submission.planted
    with (target / "planted.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows([("submission", "text", "label", "truth"), *planted])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE)
