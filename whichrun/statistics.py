"""Single statistics on arrays."""

from labels.stats import Estimate, cohen_kappa, krippendorff_alpha, precision, recall

__all__ = ["Estimate", "cohen_kappa", "krippendorff_alpha", "precision", "recall"]
