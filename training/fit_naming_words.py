"""Naming's models of blends and of pronounceability, fitted to published data.

They read `naming/blends/blends.csv` and `naming/wordlikeness/ratings.csv` in the data folder.
"""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.stats import spearmanr, zscore

from naming import blending, pronounceability
from naming.language.dictionary import Dictionary
from training.corpora import Corpora
from training.naming_weights import save_weights

Vector = NDArray[np.float64]
FOLDS = 10


def fit(corpora: Corpora) -> None:
    dictionary, folder = Dictionary(corpora.lexicon), corpora.folder / "naming"
    models: dict[str, RatingModel | BlendModel] = {
        "pronounceability": RatingModel(folder / "wordlikeness" / "ratings.csv", dictionary),
        "blend": BlendModel(folder / "blends" / "blends.csv", dictionary),
    }
    for name, model in models.items():
        save_weights(name, model.names, model.fit())
        for measure, figure in model.held_out().items():
            print(f"{name}, left out: {measure} {figure:.2f}")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class BlendModel:
    """A conditional logit over each pair's candidates. Columns: blend, first, second."""

    def __init__(self, path: Path, dictionary: Dictionary) -> None:
        self.pairs: list[tuple[Vector, int | None]] = []
        for row in read_rows(path):
            blends = blending.all_blends(row["first"], row["second"])
            features = [blending.features(blend, dictionary) for blend in blends]
            texts = [blend.text for blend in blends]
            real = texts.index(row["blend"]) if row["blend"] in texts else None
            self.pairs.append((np.array([list(f.values()) for f in features], float), real))
            self.names = list(features[0])

    def fit(self, without_fold: int | None = None) -> Vector:
        pairs = [
            (rows, real)
            for number, (rows, real) in enumerate(self.pairs)
            if real is not None and number % FOLDS != without_fold
        ]
        table = np.vstack([rows for rows, _ in pairs])
        sizes = [len(rows) for rows, _ in pairs]
        starts = np.cumsum([0, *sizes[:-1]])
        wanted = sum(rows[real] for rows, real in pairs)
        penalty = 4 * table.var(axis=0)

        def loss(weights: Vector) -> tuple[float, Vector]:
            scores = table @ weights
            totals = np.logaddexp.reduceat(scores, starts)
            expected = np.exp(scores - np.repeat(totals, sizes)) @ table
            value = totals.sum() - wanted @ weights + penalty @ weights**2 / 2
            return value, expected - wanted + penalty * weights

        return np.asarray(minimize(loss, np.zeros(len(self.names)), jac=True, method="L-BFGS-B").x)

    def held_out(self) -> dict[str, float]:
        """A real blend that is no candidate counts as a miss."""
        ranks = []
        for fold in range(FOLDS):
            weights = self.fit(fold)
            for rows, real in self.pairs[fold::FOLDS]:
                scores = rows @ weights
                ranks.append(np.inf if real is None else (scores >= scores[real]).sum())
        return {
            "real blend first": float(np.mean(np.array(ranks) == 1)),
            "real blend in the top five": float(np.mean(np.array(ranks) <= 5)),
        }


class RatingModel:
    """Ridge regression on ratings standardised by study. Columns: dataset, word, mean_rating."""

    def __init__(self, path: Path, dictionary: Dictionary) -> None:
        self.studies: dict[str, tuple[list[str], Vector, Vector]] = {}
        rows = read_rows(path)
        for study in dict.fromkeys(row["dataset"] for row in rows):
            own = [row for row in rows if row["dataset"] == study]
            words = ["".join(filter(str.isalpha, row["word"])) for row in own]
            features = [pronounceability.features(word, dictionary) for word in words]
            ratings = zscore([float(row["mean_rating"]) for row in own])
            self.studies[study] = words, np.array([list(f.values()) for f in features]), ratings
            self.names = list(features[0])

    def fit(self, without: str | None = None) -> Vector:
        studies = [study for name, study in self.studies.items() if name != without]
        # Each study has its own scale, so only differences within one are evidence.
        table = np.vstack([rows - rows.mean(axis=0) for _, rows, _ in studies])
        ratings = np.concatenate([ratings for _, _, ratings in studies])
        penalty = np.diag(100 * table.var(axis=0) + 1e-9)
        weights = np.linalg.solve(table.T @ table + penalty, table.T @ ratings)
        weights[0] = -np.vstack([rows for _, rows, _ in studies]).mean(axis=0) @ weights
        return np.asarray(weights)

    def held_out(self) -> dict[str, float]:
        found = {
            f"Spearman, {name}": float(spearmanr(rows @ self.fit(name), ratings).statistic)
            for name, (_, rows, ratings) in self.studies.items()
        }
        return found | {"Spearman, mean": float(np.mean(list(found.values())))}
